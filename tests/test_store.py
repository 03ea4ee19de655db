"""Nothing is lost: power cuts, damage, full and read-only drives, and old and new formats."""

import gzip
import json
import struct
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from badge.heap import claim_flash_cache
from badge.store import records, troubles
from badge.store.challenges import Tries
from badge.store.create_file import BLANK_NAME, LEFTOVERS
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.players import Roster
from badge.store.records import BLOCK, FILE_BYTES, FILE_NAME, RING, SLOTS, log_block, slot_block
from badge.store.state import EMPTY_STATE, Store
from badge.store.statistics import Statistics
from engine.game import Game
from engine.games.canasta.position import as_data
from engine.games.canasta.rules import Rules
from engine.saves.fields import pack_fields
from engine.saves.read import Result, fields_of, unpack_game
from engine.saves.write import PLAY, PLAY_LAYOUT, pack_result
from tests.flash_model import Flash, PowerCut
from tests.playing import as_in, finished_game
from tools.scores.sources import from_file
from tools.simulator.folder import FolderDrive
from tools.stored import blank_file
from ui.settings import Settings
from ui.start_up import unpack_settings

STORED = Path(__file__).parent / "data" / "stored"
RESULT = pack_result(finished_game(1))


def result(number):
    """A finished game, told apart by its seed."""
    return pack_fields(
        *(fields_of(RESULT) | {PLAY: struct.pack(PLAY_LAYOUT, number, 9, 0)}).items()
    )


def opened(drive):
    store = Store(drive)
    open_store(store, lambda: None)
    return store


def seeds_in(store):
    log = Log(store)
    return [log.result(number).seed for number in log.numbers()]


@cache
def stored_file(games):
    flash = Flash(bytes(FILE_BYTES), 0)
    store = opened(flash)
    store.settings = b"settings"
    for number in range(1, games + 1):
        Log(store).add(result(number))
    store.game = b"old game"
    store.save()
    return bytes(flash.chip[flash.start :][:FILE_BYTES])


def on_disk(folder, data, writable=True):
    (folder / FILE_NAME).write_bytes(data)
    return closing(FolderDrive(folder, writable))


def every_cut(flash, action):
    """Yield after a cut at each erase and page write of `action`, from the same start."""
    before = bytes(flash.chip)
    for steps in count():
        flash.chip[:] = before
        flash.steps_left = steps
        with suppress(PowerCut):
            action()
            flash.steps_left = None
            return
        yield steps


@pytest.mark.parametrize("offset", range(8))
@pytest.mark.parametrize("size", [100, 3000 - 200])
@pytest.mark.parametrize("games", [2, SLOTS - 2, SLOTS - 1])  # a middle, the last, the first slot
def test_a_cut_during_a_save_leaves_the_old_or_the_new_state(offset, size, games):
    flash = Flash(stored_file(games), offset)
    new = b"n" * size

    def save():
        store = opened(flash)
        store.game = new
        store.save()

    for _ in every_cut(flash, save):
        store = opened(flash)
        assert store.game in (b"old game", new)
        assert (store.settings, seeds_in(store)) == (b"settings", list(range(1, games + 1)))
        assert flash.neighbours_are_whole()
        assert not store.is_blocked()
    assert opened(flash).game == new


def finish_game(flash, number):
    store = opened(flash)
    if store.game:  # otherwise the last attempt got as far as ending it
        store.game = b""
        Log(store).add(result(number))


def assert_logged_once(flash, number):
    finish_game(flash, number)
    store = opened(flash)
    log = Log(store)
    assert (store.games, sum(Statistics(store.statistics).played)) == (number, number)
    for kept in log.numbers():
        assert log.read_copy(kept, 0) == log.read_copy(kept, 1) == result(kept)
    assert flash.neighbours_are_whole()


@pytest.mark.parametrize("offset", range(8))
@pytest.mark.parametrize("games", [0, 12, RING - 2, RING - 1, RING + 20])
def test_a_game_finished_during_a_cut_is_logged_exactly_once(offset, games):
    flash = Flash(stored_file(games), offset)
    cuts = 0
    for _ in every_cut(flash, lambda: finish_game(flash, games + 1)):
        assert_logged_once(flash, games + 1)
        cuts += 1
    assert cuts >= 3 * 17  # an erase and 16 pages each, for the state and both copies


@pytest.mark.parametrize("offset", [0, 3])
def test_a_second_cut_while_the_first_is_mended_loses_nothing(offset):
    flash = Flash(stored_file(12), offset)
    second_cuts = 0
    for _ in every_cut(flash, lambda: finish_game(flash, 13)):
        for _ in every_cut(flash, lambda: finish_game(flash, 13)):
            assert_logged_once(flash, 13)
            second_cuts += 1
    assert second_cuts > 1000


def test_saves_are_spread_over_the_sectors():
    flash = Flash(stored_file(0), 5)
    store = opened(flash)
    for _ in range(10 * SLOTS):
        store.save()
    assert set(Counter(flash.erased).values()) == {10}


def test_5000_games_cost_no_more_than_500_and_the_statistics_outlive_them():
    costs = []
    for games in (500, 5000):
        flash = Flash(stored_file(games), 0)
        store = opened(flash)
        store.save()
        Log(store).add(result(games + 1))
        costs.append((flash.read_bytes, len(flash.erased)))
        assert seeds_in(store) == list(range(games - 498, games + 2))
        assert sum(Statistics(store.statistics).played) == games + 1
    assert costs[0] == costs[1]


def test_statistics():
    statistics = Statistics(b"")
    for history in ([900, 0, 4200, 100], [5000, 4000], [-50, 6000]):
        statistics.add(Result(pack_result(Game(Rules(), 0, bytes([0, 3, 2, 3]), history))), 0)
    statistics = Statistics(statistics.pack())
    assert (statistics.played, statistics.won) == ([0, 0, 0, 3], [0, 0, 0, 2])
    assert (statistics.streak, statistics.best_streak, statistics.hands) == (0, 2, 4)
    assert (statistics.best_total, statistics.best_hand, statistics.best_margin) == (
        5100,
        5000,
        5000,
    )


def test_a_very_long_game_keeps_its_totals_and_fits_a_block():
    game = Game(Rules("badge", 3), 0, bytes(3), [30, 20, 10] * 200)
    logged = Result(pack_result(game))
    assert (logged.totals, logged.hands) == ([6000, 4000, 2000], 200)
    assert len(pack_result(game)) + 16 <= BLOCK


def test_the_file_is_made_once_behind_a_warning_even_after_a_cut(tmp_path):
    for leftover in (*LEFTOVERS, BLANK_NAME):
        (tmp_path / leftover).write_bytes(b"half")
    warnings = []
    with closing(FolderDrive(tmp_path)) as drive:
        for _ in range(2):
            store = Store(drive)
            open_store(store, lambda: warnings.append((tmp_path / FILE_NAME).exists()))
    assert (warnings, store.trouble) == ([False], None)
    assert [(path.name, path.stat().st_size) for path in tmp_path.iterdir()] == [
        (FILE_NAME, FILE_BYTES)
    ]


def test_a_new_file_does_not_bring_back_a_deleted_one(tmp_path):
    class Reused(FolderDrive):
        def reserve(self, name, size):
            Path(self.folder, name).write_bytes(stored_file(20)[:size])

    with closing(Reused(tmp_path)) as drive:
        assert opened(drive).games == 0
    assert records.GAME not in (tmp_path / FILE_NAME).read_bytes()


@pytest.mark.parametrize("offset", [0, 5])
def test_a_deleted_files_game_is_never_logged_in_place_of_a_new_one(offset):
    """The first release made its file over whatever the drive had held."""
    log_start = log_block(0, 0) * BLOCK
    flash = Flash(stored_file(0)[:log_start] + stored_file(3)[log_start:], offset)
    for _ in every_cut(flash, lambda: finish_game(flash, 77)):
        finish_game(flash, 77)
        log = Log(opened(flash))
        assert log.read_copy(1, 0) == log.read_copy(1, 1) == result(77)


def test_the_bundles_blank_is_only_renamed_even_on_a_full_drive(tmp_path):
    (tmp_path / BLANK_NAME).write_bytes(blank_file())
    with closing(FolderDrive(tmp_path)) as drive:
        drive.free_bytes = lambda: 0
        assert opened(drive).trouble is None
    assert (tmp_path / FILE_NAME).read_bytes() == blank_file()


@pytest.mark.parametrize("games", [0, 3, SLOTS + 2])
def test_claiming_the_cache_is_one_erase_and_a_cut_in_it_loses_nothing(games):
    flash = Flash(stored_file(games), 3)
    for _ in every_cut(flash, lambda: claim_flash_cache(Store(flash))):
        store = opened(flash)
        assert (store.trouble, store.game, store.games) == (None, b"old game", games)
        assert flash.neighbours_are_whole()
        flash.erased.clear()
    assert len(flash.erased) == 1


def test_a_file_in_pieces_opens_whole_but_is_not_written(tmp_path):
    with on_disk(tmp_path, stored_file(3)) as drive:
        drive.pieces_of = lambda _: 36
        assert not claim_flash_cache(Store(drive))
        store = opened(drive)
        assert (store.trouble, seeds_in(store), store.save()) == (troubles.SCATTERED, [1, 2, 3], 0)
    assert (tmp_path / FILE_NAME).read_bytes() == stored_file(3)


def test_a_full_drive_is_left_alone(tmp_path):
    drive = FolderDrive(tmp_path)
    drive.free_bytes = lambda: 600_000
    store = opened(drive)
    assert (store.save(), store.trouble, list(tmp_path.iterdir())) == (False, troubles.FULL, [])


def spoiled(data, *blocks):
    data = bytearray(data)
    for block in blocks:
        data[block * BLOCK + 20] ^= 1
    return bytes(data)


def newer_file(monkeypatch):
    flash = Flash(stored_file(3), 0)
    store = opened(flash)
    with monkeypatch.context() as patch:
        patch.setattr(records, "VERSION", records.VERSION + 1)
        store.write(slot_block(9), records.STATE, 9, [EMPTY_STATE])
    return bytes(flash.chip[flash.start :][:FILE_BYTES])


@pytest.mark.parametrize("trouble", [troubles.READ_ONLY, troubles.NEWER, troubles.BROKEN])
def test_a_file_that_cannot_be_used_is_never_written(tmp_path, monkeypatch, trouble):
    data = newer_file(monkeypatch) if trouble == troubles.NEWER else stored_file(3)
    data = data[:100_000] if trouble == troubles.BROKEN else data
    with on_disk(tmp_path, data, trouble != troubles.READ_ONLY) as drive:
        assert not claim_flash_cache(Store(drive))
        store = opened(drive)
        store.save()
        Log(store).add(RESULT)
    assert store.trouble == trouble
    assert (tmp_path / FILE_NAME).read_bytes() == data


def test_a_failing_write_is_reported_not_raised(tmp_path):
    with on_disk(tmp_path, stored_file(3)) as drive:
        store = opened(drive)
        drive.sync = lambda: open(tmp_path, "wb")  # noqa: SIM115
        assert (store.save(), store.trouble) == (False, troubles.BROKEN)


def test_a_damaged_state_gives_way_to_the_one_before(tmp_path):
    with on_disk(tmp_path, stored_file(3)) as drive:
        newest = opened(drive).slot
    with on_disk(tmp_path, spoiled(stored_file(3), slot_block(newest))) as drive:
        store = opened(drive)
        assert (store.trouble, store.game, seeds_in(store)) == (troubles.STALE, b"", [1, 2, 3])
        assert store.save()


def test_with_every_state_lost_the_log_is_recovered(tmp_path):
    with on_disk(tmp_path, spoiled(stored_file(520), *map(slot_block, range(SLOTS)))) as drive:
        store = opened(drive)
        assert (store.trouble, seeds_in(store)) == (troubles.REBUILT, list(range(21, 521)))
        store.save()
        assert (opened(drive).games, opened(drive).trouble) == (520, None)


def test_one_damaged_copy_of_a_game_does_no_harm(tmp_path):
    data = spoiled(stored_file(3), log_block(1, 0), log_block(2, 0), log_block(2, 1))
    with on_disk(tmp_path, data) as drive:
        log = Log(opened(drive))
        assert [bool(log.result(number)) for number in (1, 2, 3)] == [True, False, True]


@pytest.mark.parametrize("path", sorted(STORED.glob("*.sav.gz")), ids=lambda path: path.name)
def test_a_file_of_each_released_format_opens_whole(tmp_path, path):
    expected = json.loads(path.with_name(path.name.replace(".sav.gz", ".json")).read_text())
    with on_disk(tmp_path, gzip.decompress(path.read_bytes())) as drive:
        store = opened(drive)
        first = Roster(store).players[1]
        player = {"name": first.name, "rating": first.rating, "feats": first.feats}
        player["challenge"] = list(Tries(store, 1, "canasta").leads(1) or ())
    assert player == expected.get("player", {"name": "", "rating": 0, "feats": 0, "challenge": []})
    settings, game = Settings(), unpack_game(store.game)
    unpack_settings(settings, store.settings)
    assert store.trouble is None
    assert as_in(from_file(tmp_path / FILE_NAME), expected["games"]) == expected["games"]
    assert vars(Statistics(store.statistics)) == expected["statistics"]
    found = vars(settings) | {
        "rules": {k: getattr(settings.rules, k) for k in expected["settings"]["rules"]}
    }
    assert expected["settings"].items() <= found.items()
    assert as_data(game.deal) | {"pile": ""} == expected["position"]  # which has no pile
    assert [list(known) for known in game.deal.table.picked_up] == expected["picked_up"]
