"""The code that touches the hardware, over stand-ins for CircuitPython's modules."""

import runpy
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from badge.keys import DOWN, LEFT, RELEASED
from tools import SOURCE

MODULES = """board keypad microcontroller storage supervisor usb_cdc digitalio analogio audioio
audiocore neopixel_write displayio"""
HARDWARE_CODE = ("badge.device", "badge.speaker_lights", "badge.boards", "badge.start")


@pytest.fixture
def badge(monkeypatch):
    fakes = SimpleNamespace(**{name: MagicMock(name=name) for name in MODULES.split()})
    for name, fake in vars(fakes).items():
        monkeypatch.setitem(sys.modules, name, fake)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(sys, "path", list(sys.path))
    fakes.supervisor.runtime.run_reason = fakes.supervisor.RunReason.STARTUP
    fakes.board.board_id = "pybadge"
    fakes.microcontroller.nvm = bytearray(b"\xff" * 64)
    fakes.buttons = fakes.keypad.ShiftRegisterKeys.return_value.events
    fakes.buttons.get.return_value = None
    fakes.buttons.get_into.return_value = False
    yield fakes
    for name in [name for name in sys.modules if name.startswith(HARDWARE_CODE)]:
        del sys.modules[name]


def device():
    from badge.device import Device

    return Device()


def game_gets_the_drive(badge):
    badge.storage.reset_mock()
    runpy.run_path(SOURCE / "boot.py")
    return badge.storage.remount.called


def test_the_game_owns_the_drive_unless_b_is_held(badge, capsys):
    assert game_gets_the_drive(badge)
    keys = badge.keypad.ShiftRegisterKeys.return_value
    badge.buttons.get.side_effect = lambda: (
        object() if keys.reset.called else None
    )  # as on the badge
    keys.reset.reset_mock()
    assert not game_gets_the_drive(badge)
    badge.usb_cdc.enable.assert_called_with(console=True, data=True)
    assert capsys.readouterr().out == ""


def test_a_hand_over_lasts_for_one_start(badge):
    device().hand_over_drive()
    assert badge.microcontroller.reset.called
    assert [game_gets_the_drive(badge), game_gets_the_drive(badge)] == [False, True]


def test_another_board_gets_a_message_and_keeps_its_drive(badge, capsys):
    badge.board.board_id = "feather_m4_express"
    del badge.board.BUTTON_CLOCK
    assert not game_gets_the_drive(badge)
    runpy.run_path(SOURCE / "code.py", run_name="__main__")
    assert "not on feather_m4_express" in capsys.readouterr().out


def test_too_old_a_firmware_is_named(badge, capsys, monkeypatch):
    with monkeypatch.context() as old:
        old.setattr(sys, "implementation", SimpleNamespace(name="circuitpython", version=(9, 2, 5)))
        exec((SOURCE / "code.py").read_text(), {"__name__": "__main__"})
    assert "too\nold" in capsys.readouterr().out


@pytest.mark.parametrize("brownout", [False, True])
def test_safe_mode_restarts_only_after_a_flat_battery(badge, capsys, brownout):
    if brownout:
        badge.supervisor.runtime.safe_mode_reason = badge.supervisor.SafeModeReason.BROWNOUT
    runpy.run_path(SOURCE / "lib/badge/safemode.py")
    assert badge.microcontroller.reset.called == ("Continue" in capsys.readouterr().out) == brownout


def test_the_pygamers_stick_is_a_d_pad_that_does_not_chatter(badge):
    x, y = SimpleNamespace(), SimpleNamespace()
    badge.board.board_id = "pygamer"
    badge.analogio.AnalogIn.side_effect = [x, y]
    gamer, events = device(), []
    for x.value, y.value in [
        (32e3, 32e3),
        (14e3, 32e3),
        (16e3, 32e3),
        (14e3, 32e3),
        (30e3, 51e3),
        (30e3, 51e3),
    ]:
        events.append(gamer.next_event())
    assert events == [None, LEFT, None, None, LEFT + RELEASED, DOWN]


def test_a_bouncing_button_is_one_press(badge):
    raw = [(DOWN, 0, 0), (DOWN, 1, 4), (DOWN, 0, 8), (DOWN, 1, 90), (LEFT, 0, 94), (DOWN, 0, 200)]

    def get_into(event):
        if raw:
            event.key_number, event.released, event.timestamp = raw.pop(0)
            return True
        return False

    badge.buttons.get_into = get_into
    assert [key for key in iter(device().next_event, None) if key < RELEASED] == [DOWN, LEFT, DOWN]


def test_sounds_and_lights_reach_their_pins(badge):
    real = device()
    real.tone(440)
    real.light(0x010203)
    assert badge.audiocore.RawSample.return_value.sample_rate == 4 * 440
    assert badge.neopixel_write.neopixel_write.call_args[0][1] == b"\x02\x01\x03" * 5


def test_the_amplifier_starts_off_and_follows_its_switch(badge):
    del badge.board.NEOPIXEL
    real, pin = device(), badge.digitalio.DigitalInOut.return_value
    pin.switch_to_output.assert_called_once_with(False)
    real.amplify(True)
    assert pin.value is True


def test_a_missing_part_is_no_error(badge):
    del badge.board.SPEAKER, badge.board.NEOPIXEL
    bare = device()
    bare.tone(440)
    bare.light(1)
    assert not badge.neopixel_write.neopixel_write.called


def test_the_data_port_is_served_without_blocking(badge):
    port = badge.usb_cdc.data
    port.read.return_value, port.write.side_effect = b"HELLO\n", len
    real = device()
    real.rest(10)
    port.read.return_value = b""
    real.rest(10)
    assert (port.timeout, port.write_timeout) == (0, 0)
    assert port.write.call_args[0][0].startswith(b"CANASTA 1*")


def test_a_request_lapses_when_its_port_is_closed(badge):
    port = badge.usb_cdc.data
    port.connected = False
    device().rest(10)
    assert port.reset_input_buffer.called and not port.read.called


def test_an_export_that_finds_no_heap_is_dropped_and_can_be_asked_again(badge):
    port = badge.usb_cdc.data
    port.read.side_effect, port.write.side_effect = [MemoryError, b"HELLO\n"], len
    real = device()
    real.rest(10)
    assert port.reset_input_buffer.called and not port.write.called
    real.rest(10)
    assert port.write.call_args[0][0] == b"\r\n"


def test_the_links_code_is_not_kept_among_the_modules(badge, monkeypatch):
    monkeypatch.delitem(sys.modules, "badge.serial_link", raising=False)
    monkeypatch.delattr("badge.serial_link", raising=False)
    port = badge.usb_cdc.data
    port.read.return_value, port.write.side_effect = b"HELLO\n", len
    device().rest(10)
    assert port.write.called
    assert "badge.serial_link" not in sys.modules
