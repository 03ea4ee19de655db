"""The simulator's arguments, and putting its parts together."""

import argparse
import os
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from badge.keys import NAMES
from badge.serial_link import Link
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.state import Store
from engine.game import Game
from engine.saves.write import pack_result
from engine.seating import PERSON, PLAYER_KINDS
from tools import CommandError
from tools.arguments import seed, whole_number
from tools.files import data_folder
from tools.players import bot_named, play_out
from tools.simulator.folder import FolderDrive, claimed
from tools.simulator.machine import Front, Machine, SwitchedOff
from tools.simulator.serial_port import PseudoTerminal
from tools.simulator.terminal import Terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--headless", action="store_true", help="no window or pauses; ends after the last key")
    add("--seed", type=seed, metavar="N", help="the first game's seed")
    add("--keys", type=_keys, default=[], help='buttons to press first, as "A RIGHT UP"')
    add("--screenshot", type=Path, metavar="FILE", help="save the last screen, as a PNG")
    add("--state", type=Path, metavar="DIR", help="the folder that stands for the badge's flash")
    add("--autoplay", type=whole_number(0), metavar="N", help="log N games of bots, then exit")
    add("--serial", action="store_true", help="serve the score log on a pseudo-terminal")


def _keys(text: str) -> list[int]:
    words = text.upper().replace(",", " ").split()
    for word in words:
        if word not in NAMES:
            raise argparse.ArgumentTypeError(f"{word} is no button: use {' '.join(NAMES)}")
    return [NAMES.index(word) for word in words]


def run(arguments: argparse.Namespace) -> None:
    if arguments.screenshot and not arguments.screenshot.parent.is_dir():
        raise CommandError(f"there is no folder {arguments.screenshot.parent} for the screenshot")
    if arguments.screenshot and arguments.autoplay is not None and not arguments.serial:
        raise CommandError("--autoplay draws nothing: take the screenshot in a run of its own")
    with ExitStack() as stack:
        drive = stack.enter_context(closing(_claim_drive(arguments, stack)))
        if arguments.autoplay is not None:
            _autoplay(Machine(Store(drive), seed=arguments.seed), arguments.autoplay)
            if not arguments.serial:
                print(f"Logged {arguments.autoplay} games in {drive.folder}")
                return
        port = stack.enter_context(closing(PseudoTerminal())) if arguments.serial else None
        if port:
            print(f"Serial port: {port.path}", flush=True)
        front = _front(arguments)
        if front:
            stack.callback(front.close)
        machine = Machine(Store(drive), arguments.keys, arguments.seed, front)
        if port:
            machine.link = Link(port, machine.store, machine.hand_over_drive)
        _play(machine)
    if arguments.screenshot:
        machine.display.image().save(arguments.screenshot, "PNG")
    if machine.errors:
        raise CommandError(f"the game failed: {machine.errors[0]!r}")


def _claim_drive(arguments: argparse.Namespace, stack: ExitStack) -> FolderDrive:
    """A seeded headless script must repeat, so it starts afresh unless told where its flash is."""
    scripted = arguments.headless and not arguments.serial and arguments.autoplay is None
    if scripted and arguments.seed is not None and not arguments.state:
        return FolderDrive(Path(stack.enter_context(tempfile.TemporaryDirectory())))
    folder: Path = arguments.state or data_folder()
    if folder.is_dir() and not os.access(folder, os.W_OK):
        return FolderDrive(folder, writable=False)
    stack.enter_context(claimed(folder))
    return FolderDrive(folder)


def _front(arguments: argparse.Namespace) -> Front | None:
    if arguments.headless:
        return Front() if arguments.serial else None
    from tools.simulator import window  # pygame is slow to import

    return window.Window() if window.can_open_window() else Terminal()


def _play(machine: Machine) -> None:
    from ui.app import App  # only once Blinka is set up

    with suppress(SwitchedOff, KeyboardInterrupt):
        App(machine).run()


def _autoplay(machine: Machine, games: int) -> None:
    """With the stored settings; bots of the partner's level take the people's seats."""
    from ui.settings import Settings
    from ui.start_up import unpack_settings

    store, settings = machine.store, Settings()
    open_store(store, lambda: None)
    unpack_settings(settings, store.settings)
    seats = bytes(settings.partner_level if kind == PERSON else kind for kind in settings.seats())
    for _ in range(games):
        if store.is_blocked():
            break
        game, began = Game(settings.rules, machine.random_seed(), seats), time.monotonic()
        play_out(game, [bot_named(game.rules.game, PLAYER_KINDS[kind]) for kind in seats])
        game.seconds = round(time.monotonic() - began)
        Log(store).add(pack_result(game))
    if store.is_blocked():
        raise CommandError(f"cannot log to {store.drive.folder} ({store.trouble} stored file)")
