"""The number of this release, for the badge's Settings, `canasta --version` and the wheel."""

VERSION = "3.0.0"
