"""The release number, which the badge, the command and the wheel all take from one file."""

from hatchling.builders.wheel import WheelBuilder

from badge.version import VERSION
from tools import SOURCE


def test_the_command_and_the_wheel_give_the_badges_number(canasta):
    done = canasta("--version", text=True)
    assert (done.returncode, done.stdout) == (0, f"canasta {VERSION}\n")
    assert WheelBuilder(str(SOURCE)).metadata.version == VERSION
