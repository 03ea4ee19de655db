"""The title screen."""

import displayio

from badge.keys import START, A
from badge.slot import IS_SOURCE
from badge.store.troubles import READ_ONLY
from engine.seating import NORMAL
from ui import cues
from ui.colors import FELT, GOLD, GREY, INK, SHADE, WHITE
from ui.page import vertical
from ui.sprites import FELT_BAND, GOLD_BAND, SHADE_BAND
from ui.table.match import Match
from ui.tiles import FACES, MARGIN, Sheet, Text, backdrop, centred, ink
from ui.words import character

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.game import Game
    from ui.interface import Shell

_LETTERS = "canasta"  # seven cards, so itself a canasta
_ARCH = (11, 7, 5, 4, 5, 7, 11)
_BOTS_AT = ((12, 60), (135, 60), (12, 90), (135, 90))
_BUTTONS = "▲▼:choose   A:go"
_MENU_COLUMNS = 15


def run(shell: "Shell", items: "Sequence[str]", chosen: int) -> tuple[int, Match | None]:
    """Return the place of the item chosen; and for Continue, the match if it is ready."""
    cues.glow(shell.controls, cues.DARK)
    title = _Title(shell, items)
    title.show(chosen)
    shell.scene.clear()  # the menus need their heap
    if not shell.has_started:
        shell.hardware.rest(0)  # a request whose program left during the start lapses here
        print("canasta ready")
        shell.has_started = True
    if shell.mention_trouble():
        title.show(chosen)
    game, steps = None, _resume_in_steps(shell)
    try:
        while True:
            key = None
            for game in steps:  # noqa: B007 (the last step gives the game)
                if (key := shell.controls.press_within(0)) is not None:
                    break
            if key is None:
                key = shell.controls.press(title.is_stale)
            chosen = (chosen + vertical(key)) % len(items)
            if key in (A, START):
                shell.controls.acknowledge()
                return chosen, Match(shell, game) if game and not chosen else None
            title.show(chosen)
    finally:
        title.take_down()


def _resume_in_steps(shell: "Shell") -> "Iterator[Game | None]":
    """Replay the saved game while the player reads, so that Continue is quick. Yields it last."""
    saved = shell.store.game
    if saved and not shell.store.paused_games():
        yield None
        from engine.saves.read import game_in, unpack_in_steps

        try:
            if game_in(saved) == shell.game_in_use:
                yield None
                for game in unpack_in_steps(saved):  # noqa: B007
                    yield None
                yield game
        except MemoryError as error:
            shell.hardware.report(error)
        except Exception:  # Continue will say what is wrong with it
            pass


class _Title:
    def __init__(self, shell: "Shell", items: "Sequence[str]") -> None:
        self._shell = shell
        self._group = group = displayio.Group()
        backdrop(group, (115, FELT_BAND), (1, GOLD_BAND), (12, SHADE_BAND))
        cards = {letter: Sheet("logo-" + letter) for letter in set(_LETTERS)}
        for place, letter in enumerate(_LETTERS):
            cards[letter].grid(group, 3 + place * (cards[letter].width + 1), _ARCH[place])
        for seat, (x, y) in enumerate(_BOTS_AT, 1):
            FACES.grid(group, x, y)[0] = character(seat, NORMAL)
        self._rows = []
        for place, item in enumerate(items):
            y = 80 + 10 * place - 5 * len(items)
            self._rows.append(Text(group, 35, y, ink(WHITE, FELT), _MENU_COLUMNS))
            self._rows[-1].show(centred(item, _MENU_COLUMNS))
        self._footer = Text(group, MARGIN, 118, ink(GREY, SHADE))
        self._greeting = "" if shell.has_started else "Welcome! Press A"
        self._remark = ""
        self._is_plugged = shell.hardware.usb_connected
        self._set_footer()

    def show(self, chosen: int) -> None:
        for place, row in enumerate(self._rows):
            row.paint(ink(INK, GOLD) if place == chosen else ink(WHITE, FELT))
        self._shell.controls.put_up(self._group)
        if self.is_stale() or self._remark != (self._drive_status() or self._greeting):
            self._set_footer()
        self._shell.controls.draw()

    def is_stale(self) -> bool:
        """Whether the cable has been plugged in or pulled out since the footer was set."""
        return self._is_plugged() != self._was_plugged

    def take_down(self) -> None:
        """Let go of the tiles, which a stale pointer to this object would keep in the heap."""
        self._group, self._rows = displayio.Group(), []

    def _set_footer(self) -> None:
        """Show the remark. Only the first title uses a label, which is slow to load and to draw."""
        self._was_plugged = self._is_plugged()
        remark = self._remark = self._drive_status() or self._greeting
        if self._group[-1] is not self._footer.grid:
            self._group.pop()
        if self._greeting and not IS_SOURCE:  # source has no room to compile the library
            self._group.append(self._label(remark))
            self._footer.show("")
        else:
            self._footer.show(centred(remark or _BUTTONS), ink(GOLD if remark else GREY, SHADE))

    def _label(self, remark: str) -> displayio.Group:
        with self._shell.slot:
            from ui.menus.caption import caption

            return caption(remark, 122)

    def _drive_status(self) -> str:
        hardware = self._shell.hardware
        if hardware.freshly_copied():
            return "Eject, then press reset"
        if hardware.store.trouble == READ_ONLY:
            return "The computer has the drive"
        if hardware.usb_connected() and not hardware.store.is_blocked():
            return "To copy: reset, hold B 5 s"
        return "Not saving!" if hardware.store.is_blocked() else ""
