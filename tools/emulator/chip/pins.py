"""The I/O pins, and the 74HC165 shift register that reads the buttons."""

from tools.emulator.chip.bus import Peripheral

KEYS = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")  # by key number

GROUP_B = 0x80  # offset of port B from port A
DIR, OUT, IN = 0x00, 0x10, 0x20
CLEAR, SET, TOGGLE = 0x4, 0x8, 0xC  # added to DIR or OUT

# All on port B.
BUTTON_LATCH, TFT_DC, TFT_CS, BUTTON_OUT, BUTTON_CLOCK = (1 << n for n in (0, 5, 7, 30, 31))


class Pins(Peripheral):
    def __init__(self) -> None:
        super().__init__()
        self.held_keys: set[str] = set()
        self.reset()

    def reset(self) -> None:
        super().reset()
        self._levels = {group + name: 0 for group in (0, GROUP_B) for name in (DIR, OUT)}
        self._shift_register = 0

    def is_high(self, port_b_pin: int) -> bool:
        return bool(self._levels[GROUP_B + OUT] & port_b_pin)

    def read(self, offset: int, size: int) -> int:
        if offset == GROUP_B + IN:
            if not self.is_high(BUTTON_LATCH):
                self._load_keys()
            button = BUTTON_OUT if self._shift_register & 1 else 0
            return self._levels[GROUP_B + OUT] & ~BUTTON_OUT | button
        if offset == IN:
            return self._levels[OUT]  # an unconnected input follows its pull, which OUT selects
        register = offset & ~0xF
        return self._levels[register] if register in self._levels else super().read(offset, size)

    def write(self, offset: int, size: int, value: int) -> None:
        register, operation = offset & ~0xF, offset & 0xF
        if register not in self._levels:
            super().write(offset, size, value)
            return
        old = self._levels[register]
        new = {CLEAR: old & ~value, SET: old | value, TOGGLE: old ^ value}.get(operation, value)
        self._levels[register] = new
        if register == GROUP_B + OUT:
            rising = new & ~old
            if rising & BUTTON_LATCH:
                self._load_keys()
            elif rising & BUTTON_CLOCK:
                self._shift_register >>= 1

    def _load_keys(self) -> None:
        self._shift_register = sum(1 << KEYS.index(key) for key in self.held_keys)
