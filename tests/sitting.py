"""Sits a scripted player in front of the game, who can press buttons and read the screen."""

from contextlib import closing, suppress
from unittest.mock import patch

import displayio

from badge.keys import A
from badge.store.load_state import open_store
from badge.store.records import FILE_NAME
from badge.store.state import Store
from engine import games
from engine.game import Game
from engine.saves.write import pack_game
from engine.seating import NORMAL, PERSON
from tools import stored
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine, SwitchedOff
from tools.simulator.reading import text_on
from ui.app import App
from ui.settings import Settings
from ui.sprites import SMALL
from ui.table.match import Match
from ui.tiles import SMALL_FONT


def screen(app):
    return text_on(app.hardware.display.root_group)


def signs(app):
    """The table's small print, but for the counts of cards under 100."""

    def read(group):
        for layer in (each for each in group if not each.hidden):
            if isinstance(layer, displayio.Group):
                yield from read(layer)
            elif layer.bitmap is SMALL_FONT.bitmap and layer not in counts:
                text = "".join(SMALL[layer[at]] for at in range(layer.width * layer.height))
                yield " ".join(text.split())

    counts = [text.grid for text in (app.scene._stock_size, *app.scene._held)]
    return [text for text in read(app.scene.group) if text]


def store_before(folder, game=None, **choices):
    with closing(FolderDrive(folder)) as drive:
        store, settings = Store(drive), Settings()
        open_store(store, lambda: None)
        vars(settings).update(choices)
        store.settings = settings.pack()
        store.game = pack_game(game) if game else b""
        store.save()


def sit(folder, player, machine_type=Machine, drive=None, errors=0):
    """Switch on, press what the generator `player(app)` yields, and switch off."""
    finished = []

    def keys():
        yield from player(app)
        finished.append(True)

    with closing(drive or FolderDrive(folder)) as drive:
        machine = machine_type(Store(drive), keys(), 1)
        app = App(machine)
        with suppress(SwitchedOff):
            app.run()
    if len(machine.errors) > errors:
        raise machine.errors[errors]
    assert finished
    return app


def sit_at(folder, deal, player, seats=None, **options):
    """Like `sit`, but straight at the table with `deal`."""
    rules = deal.table.rules
    game = Game(rules, 0, seats or bytes([PERSON] + [NORMAL] * (rules.players - 1)))
    game.deal = deal

    def seated(app):
        with (
            patch("ui.menus.new_game.run", lambda _: (rules,)),
            patch(
                "ui.menus.start_game.run", lambda *_: app.use_game(rules.game) or Match(app, game)
            ),
        ):
            yield A
        yield from player(app)

    return sit(folder, seated, **options)


def rules_for(preset, players, sides=None, target=None):
    rules = games.rules_for(preset, players, sides)
    if target and rules.game != "hand_and_foot":  # which is played for a number of deals
        rules.change("target", target)
    return rules


def stored_in(folder):
    """What the next start would find."""
    return stored.opened((folder / FILE_NAME).read_bytes())


def score_sheet(folder, deal):
    """Every screen on the way to the totals, pressing only A, as one line."""
    sheets = []

    def player(app):
        while "Total" not in screen(app):
            sheets.append(screen(app))
            yield A
        sheets.append(screen(app))

    sit_at(folder, deal, player)
    return " ".join("\n".join(sheets).split())
