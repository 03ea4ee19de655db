"""The code that touches the hardware, over stand-ins for CircuitPython's modules."""

import random
import runpy
import sys
from collections import deque
from types import SimpleNamespace
from unittest.mock import MagicMock, PropertyMock

import pytest

from badge.keys import DOWN, LEFT, RELEASED, A
from tools import SOURCE

MODULES = """board keypad microcontroller storage supervisor usb_cdc digitalio analogio audioio
audiocore neopixel_write displayio"""
HARDWARE_CODE = (
    "badge.device",
    "badge.speaker_lights",
    "badge.boards",
    "badge.start",
    "badge.verify_install",
)


@pytest.fixture
def badge(monkeypatch):
    fakes = SimpleNamespace(**{name: MagicMock(name=name) for name in MODULES.split()})
    for name, fake in vars(fakes).items():
        monkeypatch.setitem(sys.modules, name, fake)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(sys, "path", list(sys.path))
    fakes.supervisor.runtime.run_reason = fakes.supervisor.RunReason.STARTUP
    fakes.board.board_id = "pybadge"
    fakes.now = 0
    fakes.supervisor.ticks_ms = lambda: fakes.now % 2**29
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


def test_a_board_with_no_adapter_keeps_its_drive(badge, capsys):
    badge.board.board_id = "feather_m4_express"
    assert not game_gets_the_drive(badge)
    assert capsys.readouterr().out == ""


def test_too_old_a_firmware_is_named(badge, capsys, monkeypatch):
    type(badge.supervisor.runtime).serial_bytes_available = PropertyMock(side_effect=[0, 0, 1])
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
        events += iter(gamer.next_event, None)
        badge.now += 50
    assert events == [LEFT, DOWN, LEFT + RELEASED]


def heard(badge, changes, polls, timed=True):
    """The events that a device reports, each with its time, for changes of (time, event)."""
    waiting = deque(sorted(changes))

    class Buttons:
        def next_event(self):
            if not waiting or waiting[0][0] > badge.now:
                return None
            at, event = waiting.popleft()
            if timed:
                self.event_ticks = at % 2**29
            return event

    badge.board.board_id, badge.now = "other", polls[0]
    sys.modules["badge.boards.other"] = SimpleNamespace(Buttons=Buttons, pixel_count=0)
    real, events = device(), []
    for badge.now in polls:
        events += [(badge.now, event) for event in iter(real.next_event, None)]
    return events


def taps(key, starts, held_ms, chance=None):
    """With `chance`, each press and each release bounces for up to 25 ms."""
    changes = []
    for start in starts:
        for at, event in ((start, key), (start + held_ms, key + RELEASED)):
            later = sorted(chance.sample(range(1, 26), 2 * chance.randrange(4))) if chance else []
            changes += [(at + ms, event ^ RELEASED * (n % 2)) for n, ms in enumerate([0, *later])]
    return changes


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("start", [0, 2**29 - 5000], ids=["at first", "as the clock wraps"])
def test_bouncing_keys_are_pressed_at_once_and_released_once(badge, timed, start):
    chance, starts = random.Random(1), range(start + 10, start + 20_000, 170)
    changes = taps(DOWN, starts, 80, chance) + taps(A, starts, 90, chance)
    events = heard(badge, changes, range(start, start + 21_000), timed)
    for key in (DOWN, A):
        assert [e for _, e in events if e % RELEASED == key] == [key, key + RELEASED] * len(starts)
        assert [at for at, event in events if event == key] == list(starts)


@pytest.mark.parametrize("busy_ms", [20, 60, 150, 400, 1000])
@pytest.mark.parametrize("timed", [True, False])
def test_presses_made_while_the_game_is_busy_all_count(badge, timed, busy_ms):
    starts = range(10, 5000, 140)
    changes = taps(DOWN, starts, 70, random.Random(2) if timed else None)
    events = heard(badge, changes, range(0, 7000, busy_ms), timed)
    assert [event for _, event in events] == [DOWN, DOWN + RELEASED] * len(starts)


@pytest.mark.parametrize("timed", [True, False])
def test_a_key_that_bounces_while_its_press_is_drawn_stays_held(badge, timed):
    changes = [(10, DOWN), (14, DOWN + RELEASED), (34, DOWN)]
    assert heard(badge, changes, [9, 10, *range(100, 2000)], timed) == [(10, DOWN)]


@pytest.mark.parametrize("timed", [True, False])
def test_a_key_let_go_while_the_game_was_busy_is_not_taken_for_held(badge, timed):
    events = heard(badge, taps(DOWN, [10], 80), [9, 10, 600], timed)
    assert events == [(10, DOWN), (600, DOWN + RELEASED)]


def test_an_adapter_may_extend_the_pybadges_with_keys_of_its_own(badge):
    from badge.boards import pybadge

    class Buttons(pybadge.Buttons):
        def next_event(self):
            return own.pop() if own else super().next_event()

    own, badge.board.board_id = [LEFT], "other"
    sys.modules["badge.boards.other"] = SimpleNamespace(Buttons=Buttons, pixel_count=0)
    assert list(iter(device().next_event, None)) == [LEFT]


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
    monkeypatch.setattr("badge.slot.IS_BADGE", True)  # or nothing is dropped
    monkeypatch.delitem(sys.modules, "badge.serial_link", raising=False)
    monkeypatch.delattr("badge.serial_link", raising=False)
    port = badge.usb_cdc.data
    port.read.return_value, port.write.side_effect = b"HELLO\n", len
    device().rest(10)
    assert port.write.called
    assert "badge.serial_link" not in sys.modules
