"""The stand-in display has no pixels to fill."""


def readinto(*_arguments: object, **_options: object) -> None:
    pass
