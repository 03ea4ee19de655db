"""Stored format 2: its bounds, what it keeps for later releases, and the way from format 1."""

import gzip
import struct
from contextlib import closing

import pytest

from badge.keys import A
from badge.store import troubles
from badge.store.annexes import MOST_ANNEXES, read_annex, save_annex
from badge.store.log import Log
from badge.store.records import BLOCK, MOST_STATE_BYTES, SLOTS
from engine.events import PILE_TAKEN
from engine.game import Game
from engine.games.canasta.rules import Rules
from engine.moves import DISCARD, DRAW, MELD, TAKE, Move
from engine.saves import journal
from engine.saves.fields import pack_fields
from engine.saves.read import Result, fields_of, unpack_game
from engine.saves.write import CHOICES, MOVES, PLAY, PLAY_LAYOUT, pack_game, pack_result
from engine.seating import KIND_AT_LEVEL, PLAYER_KINDS, nearest_named
from tests.flash_model import Flash
from tests.playing import BOTS, moves_of, snapshot
from tests.sitting import screen, sit
from tests.test_store import RESULT, STORED, every_cut, on_disk, opened, stored_file
from tools.simulator.folder import FolderDrive
from ui.settings import Settings
from ui.start_up import unpack_settings

FORMAT_1 = gzip.decompress((STORED / "version-1.sav.gz").read_bytes())


def with_field(data, tag, value):
    return pack_fields(*(fields_of(data) | {tag: value}).items())


def test_a_move_holds_the_counts_of_seven_packs():
    groups = [(10, 28, 28, 14), (12, 0, 16, 0)] * 28
    entry = journal.entry_for(5, Move(TAKE, groups), [(PILE_TAKEN, 5, 378)])
    [(seat, move, taken)] = journal.read(entry)
    assert (seat, move.groups, taken) == (5, groups, 378)


def test_the_largest_deal_of_hand_and_foot_fits_a_slot():
    """600 moves, in which each of 378 cards is melded alone, late in a long and rich game."""
    moves = [Move(MELD, [(1, 1, 0, 0)])] * 378 + [Move(DRAW), Move(DISCARD, card=1)] * 111
    game = Game(Rules("classic", 6, 3), 2**32 - 1, bytes(6), [36600, -11200, 0] * 300)
    game.journal = b"".join(journal.entry_for(0, move, []) for move in moves)
    store = opened(Flash(stored_file(3), 0))
    store.settings, store.game, store.last_result = Settings().pack(), pack_game(game), b""
    store.annexes = bytes(range(2 * MOST_ANNEXES))
    assert store.save()
    game.players, game.names = b"\1\2\3\4\0\0", b"Abcdefgh," * 4 + b","
    game.marks, game.endings = 7, bytes(range(180))
    assert len(pack_result(game, 2000)) + 16 == BLOCK
    assert Result(pack_result(game)).totals == [36600 * 300, -11200 * 300, 0]


def test_a_game_whose_late_hands_were_merged_resumes_with_the_same_cards():
    game = Game(Rules("badge", 3), 7, bytes(3), [30, 20, 10] * 90)
    for _ in range(2):
        resumed = unpack_game(pack_game(game))
        assert (resumed.hand_number, resumed.totals()) == (game.hand_number, game.totals())
        assert snapshot(resumed.deal) == snapshot(game.deal) and resumed.merged
        game = resumed
        game.rules.change("target", 20000)
        list(moves_of(game, BOTS[:1]))
        game.next_hand()


@pytest.mark.parametrize(
    ("tag", "value", "reason"),
    [
        (PLAY, struct.pack(PLAY_LAYOUT, 8, 0, 0), "cards come out differently"),
        (MOVES, bytes((DISCARD, 1)), "out of turn|refused"),
        (MOVES, bytes((0x10 | DISCARD, 1)), "out of turn|refused"),
        (MOVES, bytes((MELD, 9)), "refused"),
    ],
)
def test_a_saved_game_goes_through_the_referee(tmp_path, tag, value, reason):
    saved = with_field(pack_game(Game(Rules("badge", 2), 7, bytes((0, 2)))), tag, value)
    with pytest.raises(ValueError, match=reason):
        unpack_game(saved)

    def player(app):
        yield A
        assert "Can't continue" in screen(app)

    with closing(FolderDrive(tmp_path)) as drive:
        store = opened(drive)
        store.game = saved
        store.save()
    assert sit(tmp_path, player).store.game == saved


def test_fields_of_a_later_release_are_read_past_and_kept():
    assert snapshot(Result(RESULT + pack_fields((99, b"hinted")))) == snapshot(Result(RESULT))
    later = Settings().pack()
    later = with_field(with_field(later, CHOICES, fields_of(later)[CHOICES] + b"\7"), 99, b"name")
    unpack_settings(settings := Settings(), later)
    assert fields_of(settings.pack()) == fields_of(later)
    flash = Flash(stored_file(1), 0)
    store = opened(flash)
    store.unknown_fields = [(40, b"challenge")]
    assert store.save() and opened(flash).save()
    assert opened(flash).unknown_fields == [(40, b"challenge")]


def test_annexes_outlast_any_number_of_saves():
    flash = Flash(stored_file(2), 0)
    store = opened(flash)
    written = {tag: bytes([tag]) * MOST_STATE_BYTES for tag in range(1, MOST_ANNEXES + 1)}
    assert all(save_annex(store, tag, [data]) for tag, data in written.items())
    assert all(opened(flash).save() for _ in range(3 * SLOTS))
    assert {tag: read_annex(opened(flash), tag) for tag in written} == written
    with pytest.raises(ValueError, match="no room"):
        save_annex(store, 99, [b"one more"])


@pytest.mark.parametrize("saves_between", [0, SLOTS - 3, SLOTS - 2])
def test_an_annex_changes_together_with_the_state_or_not_at_all(saves_between):
    flash = Flash(stored_file(2), 3)
    save_annex(opened(flash), 1, [b"old players"])
    for _ in range(saves_between):
        opened(flash).save()

    def change():
        store = opened(flash)
        store.game = b"new game"
        save_annex(store, 1, [b"new players"])

    seen = set()
    for _ in every_cut(flash, change):
        seen.add((opened(flash).game, read_annex(opened(flash), 1)))
    assert seen == {(b"old game", b"old players"), (b"new game", b"new players")}


def everything_in(store):
    log, settings = Log(store), Settings()
    unpack_settings(settings, store.settings)
    games = [snapshot(log.result(number)) for number in log.numbers()]
    return games, store.statistics, settings.pack(), snapshot(unpack_game(store.game))


@pytest.mark.parametrize("offset", range(8))
def test_no_cut_in_the_way_from_format_1_loses_anything(offset):
    flash = Flash(FORMAT_1, offset)
    before = everything_in(opened(flash))

    def first_save():
        store = opened(flash)
        store.settings, store.game = before[2], pack_game(unpack_game(store.game))
        assert store.save()

    for _ in every_cut(flash, first_save):
        assert opened(flash).trouble in (None, troubles.STALE)
        assert everything_in(opened(flash)) == before
    assert everything_in(opened(flash)) == before
    assert opened(flash).game[0] > 1


def test_a_format_1_game_continues_unasked(tmp_path):
    def player(app):
        assert "Continue" in screen(app)
        yield A
        assert app.match.game.journal

    on_disk(tmp_path, FORMAT_1)
    sit(tmp_path, player)


def test_every_kind_of_player_has_a_nearest_one_in_the_first_release():
    assert sorted(KIND_AT_LEVEL) == list(range(len(PLAYER_KINDS)))
    assert [nearest_named(kind) for kind in KIND_AT_LEVEL] == [0, 1, 1, 2, 2, 2, 3, 3, 3]
