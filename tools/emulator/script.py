"""The script language: parses steps and plays them on a badge."""

import codecs
import random
import re
from collections.abc import Callable
from pathlib import Path

from tools.emulator import state
from tools.emulator.badge import Badge
from tools.emulator.chip.clock import MILLISECOND, Usage
from tools.emulator.chip.pins import KEYS
from tools.emulator.computer.steps import Computer
from tools.emulator.outcome import BadInput, Failed, Finished

PRESS_TIME = 80 * MILLISECOND
QUIET_TIME = 100 * MILLISECOND
NO_LINE_END = r"\c"


class Player:
    def __init__(
        self, badge: Badge, computer: Computer, state_folder: Path, seed: int, settle_limit: int
    ) -> None:
        self.computer = computer
        self._badge = badge
        self._state_folder = state_folder
        self._random = random.Random(seed)
        self._settle_limit = settle_limit

    def play(self, steps: "list[Step]") -> None:
        for step in steps:
            step(self)
        if self._badge.storage.cut_countdown:
            raise Failed("the script ended before the power cut it asked for")

    def wait(self, duration: int) -> None:
        self._badge.run_for(duration)

    def expect(self, text: str) -> None:
        self._badge.run_until(lambda: self._badge.console.seen(text))

    def down(self, keys: list[str]) -> None:
        self._badge.pins.held_keys.update(keys)

    def up(self, keys: list[str]) -> None:
        self._badge.pins.held_keys.difference_update(keys)

    def press(self, keys: list[str], duration: int = PRESS_TIME) -> Usage:
        """Press, release, let the game settle, and report the cost up to the last pixel."""
        screen = self._badge.screen
        start, pixels_before = self._badge.clock.usage(), screen.pixels_sent
        name, screen.first_pixel = "+".join(keys), None
        try:
            self.down(keys)
            self.wait(duration)
            self.up(keys)
            settled = self._settle()
        except (Failed, Finished):
            self._badge.log(f"press {name}: the run ended during this press")
            raise
        pixels = screen.pixels_sent - pixels_before
        cost = screen.last_pixel.since(start) if pixels else Usage(0, 0, 0)
        report = f"{pixels} pixels, {describe(cost)}" if pixels else "no pixels"
        if screen.first_pixel:
            report += f", first at {screen.first_pixel.since(start).elapsed / MILLISECOND:.1f} ms"
        self._badge.log(f"press {name}: {report}{'' if settled else ' (not settled)'}")
        return cost

    def idle(self, duration: int) -> None:
        """Run until the game has drawn nothing and mostly slept for this long."""
        quiet = 0
        while quiet < duration:
            quiet = quiet + QUIET_TIME if self._is_quiet_spell() else 0

    def monkey(self, count: int, keys: list[str]) -> None:
        costs = [self.press([self._random.choice(keys)]) for _ in range(count)]
        slowest = max(costs, key=lambda cost: cost.busy)
        self._badge.log(f"monkey: slowest of {count} presses: {describe(slowest)}")

    def shot(self, path: Path) -> None:
        self._badge.screen.save(path)
        self._badge.log(f"shot {path}")

    def cut(self) -> None:
        raise Finished("power cut")

    def cut_after(self, operation: str, count: int) -> None:
        self._badge.storage.cut_countdown[operation] = count

    def save_cuts(self, parent: Path) -> None:
        state.save_at_erases(self._state_folder, self._badge.storage, parent)

    def restart(self, cause: str) -> None:
        self._badge.restart(cause)
        self._badge.console.forget()
        self.wait(MILLISECOND)  # for the computer to notice

    def tolerate(self) -> None:
        self._badge.tolerant = True

    def _settle(self) -> bool:
        """Wait for a spell in which nothing is drawn and the CPU mostly sleeps."""
        give_up = self._badge.clock.now + self._settle_limit
        while self._badge.clock.now < give_up:
            if self._is_quiet_spell():
                return True
        return False

    def _is_quiet_spell(self) -> bool:
        """Run for a moment. Returns whether nothing was drawn and the CPU mostly slept."""
        clock, screen = self._badge.clock, self._badge.screen
        start, pixels_before = clock.usage(), screen.pixels_sent
        self.wait(QUIET_TIME)
        spell = clock.usage().since(start)
        return screen.pixels_sent == pixels_before and spell.busy < spell.elapsed // 4


Step = Callable[[Player], object]


def describe(cost: Usage) -> str:
    return (
        f"{cost.instructions} instructions, {cost.busy / MILLISECOND:.1f} ms busy, "
        f"last pixel after {cost.elapsed / MILLISECOND:.1f} ms"
    )


def parse(source: str) -> list[Step]:
    steps = []
    for text in re.split(r"[;\n]", re.sub(r"#.*", "", source)):
        if text.strip():
            try:
                steps.append(parse_step(text.strip()))
            except ValueError as error:
                raise BadInput(f"script step '{text.strip()}': {error}") from error
    return steps


def parse_step(text: str) -> Step:
    command, *words = text.split()
    rest = text.removeprefix(command).strip()
    match command, words:
        case "wait", [milliseconds]:
            duration = positive(milliseconds) * MILLISECOND
            return lambda player: player.wait(duration)
        case "idle", [milliseconds]:
            duration = positive(milliseconds) * MILLISECOND
            return lambda player: player.idle(duration)
        case "expect", [_, *_]:
            return lambda player: player.expect(rest)
        case "press", [names]:
            keys = key_list(names)
            return lambda player: player.press(keys)
        case "hold", [names, milliseconds]:
            keys, duration = key_list(names), positive(milliseconds) * MILLISECOND
            return lambda player: player.press(keys, duration)
        case "down", [names]:
            keys = key_list(names)
            return lambda player: player.down(keys)
        case "up", [names]:
            keys = key_list(names)
            return lambda player: player.up(keys)
        case "monkey", [number, *choices]:
            count, keys = positive(number), key_list("+".join(choices or KEYS))
            return lambda player: player.monkey(count, keys)
        case "shot", [_, *_]:
            return lambda player: player.shot(Path(rest))
        case "cut", []:
            return lambda player: player.cut()
        case "cut", ["erase" | "write" as operation, number]:
            count = positive(number)
            return lambda player: player.cut_after(operation, count)
        case "cuts", [_, *_]:
            return lambda player: player.save_cuts(Path(rest))
        case "reset", []:
            return lambda player: player.restart("button")
        case "brownout", []:
            return lambda player: player.restart("brown-out")
        case "tolerate", []:
            return lambda player: player.tolerate()
    step = parse_computer_step(command, words, rest)
    return lambda player: step(player.computer)


def parse_computer_step(command: str, words: list[str], rest: str) -> Callable[[Computer], object]:
    match command, words:
        case "plug", []:
            return Computer.plug
        case "unplug", []:
            return Computer.unplug
        case "open", ["console" | "data" as port]:
            return lambda computer: computer.open(port)
        case "close", ["console" | "data" as port]:
            return lambda computer: computer.close(port)
        case "ignore", ["console" | "data" as port]:
            return lambda computer: computer.ignore(port)
        case "send", ["console" | "data" as port, *_]:
            text = rest.removeprefix(port).strip()
            ending = b"" if text.endswith(NO_LINE_END) else b"\r\n"
            data = unescaped(text.removesuffix(NO_LINE_END)) + ending
            return lambda computer: computer.send(port, data)
        case "receive", ["console" | "data" as port, _, *_]:
            data = unescaped(rest.removeprefix(port).strip())
            return lambda computer: computer.receive(port, data)
        case "mount", [_, *_]:
            return lambda computer: computer.mount(Path(rest))
        case "sync", [_, *_]:
            return lambda computer: computer.sync(Path(rest))
        case "eject", []:
            return Computer.eject
        case "host", [_, *_]:
            return lambda computer: computer.run(rest)
        case "start", [_, *_]:
            return lambda computer: computer.start(rest)
        case "finish", []:
            return Computer.finish
    raise ValueError("unknown step or wrong arguments")


def unescaped(text: str) -> bytes:
    return codecs.decode(text.encode(), "unicode_escape").encode("latin-1")


def positive(word: str) -> int:
    if not word.isdecimal() or int(word) == 0:
        raise ValueError(f"{word} is not a positive whole number")
    return int(word)


def key_list(names: str) -> list[str]:
    keys = names.upper().split("+")
    if not set(keys) <= set(KEYS):
        raise ValueError(f"the keys are {', '.join(KEYS)}")
    return keys
