"""`canasta backup` and `canasta restore`."""

import gzip
import json
import os

import pytest

from badge.store.annexes import save_annex
from badge.store.records import FILE_NAME
from badge.store.state import PAUSED
from tests.drives import boot_out, contents, flash, put
from tests.playing import as_in
from tests.test_store import STORED, newer_file, on_disk, opened, stored_file
from tools import stored
from tools.backups import archive
from tools.cli import main
from tools.files import data_folder
from tools.scores.sources import from_file
from tools.simulator.folder import claimed


def run(*arguments):
    return main(list(map(str, arguments)))


def with_games(drive, games):
    return put(drive, {FILE_NAME: stored_file(games)})


def test_the_newest_backup_is_restored_and_what_it_replaces_is_kept(drive, capsys):
    for games in (1, 2, 1, 3, 3):
        assert run("backup", with_games(drive, games)) == 0
    assert [b.path.read_bytes() for b in archive.backups()] == list(map(stored_file, (1, 2, 1, 3)))
    with_games(drive, 5)
    assert run("restore", drive) == 0
    way_back = capsys.readouterr().out.partition("To go back, restore ")[2].splitlines()[0]
    assert run("restore", drive) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(3)
    assert run("restore", way_back, drive) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(5)


def test_scores_move_to_a_new_badge_and_through_the_simulator(drive, tmp_path):
    new = put(tmp_path / "new", {"boot_out.txt": boot_out(uid="BB02")})
    run("backup", with_games(drive, 3))
    assert (flash(new), flash(new, "--source"), run("restore", new)) == (0, 0, 0)
    assert (new / FILE_NAME).read_bytes() == stored_file(3)
    assert run("restore", "--simulator") == 0
    assert (data_folder() / FILE_NAME).read_bytes() == stored_file(3)
    assert run("play", "--state", tmp_path / "sim", "--autoplay", 1) == 0
    assert (run("backup", "--state", tmp_path / "sim"), run("restore", new)) == (0, 0)
    assert len(from_file(new / FILE_NAME)) == 1


@pytest.mark.parametrize("path", sorted(STORED.glob("*.sav.gz")), ids=lambda path: path.name)
def test_a_file_of_each_released_format_is_restored(drive, tmp_path, path):
    expected = json.loads(path.with_name(path.name.replace(".sav.gz", ".json")).read_text())
    put(tmp_path, {"old.sav": gzip.decompress(path.read_bytes())})
    assert run("restore", tmp_path / "old.sav", drive) == 0
    assert as_in(from_file(drive / FILE_NAME), expected["games"]) == expected["games"]


def test_the_first_releases_backups_go_by_their_age(drive, capsys):
    put(archive.folder(), {FILE_NAME: stored_file(1), "canasta-0badf00d.sav": stored_file(2)})
    os.utime(archive.folder() / FILE_NAME, (1e9, 1e9))
    assert (run("restore", drive), run("restore", "--list")) == (0, 0)
    assert (drive / FILE_NAME).read_bytes() == stored_file(2)
    assert "1 finished game and one in progress" in capsys.readouterr().out.splitlines()[-1]
    run("backup", with_games(drive, 4))
    os.utime(archive.folder() / FILE_NAME, (4e9, 4e9))  # as when the folder is copied
    assert archive.backups()[-1].path.read_bytes() == stored_file(4)


def test_a_damaged_file_is_kept_but_never_the_default(drive):
    run("backup", with_games(drive, 2))
    assert run("backup", put(drive, {FILE_NAME: b"junk"})) == 1
    assert run("restore", drive) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(2)
    assert b"junk" in contents(archive.folder()).values()


@pytest.mark.parametrize("fill", [b"", b"\0"])
def test_a_file_that_has_lost_its_log_is_never_the_default(drive, capsys, fill):
    run("backup", with_games(drive, 5))
    run("backup", put(drive, {FILE_NAME: stored_file(5)[:60_000] + fill * 573_344}))
    assert "cannot be read" in capsys.readouterr().out
    assert run("restore", drive) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(5)


def test_the_others_are_listed_if_the_default_is_there_already(drive, tmp_path, capsys):
    run("backup", with_games(drive, 3))
    new = with_games(put(tmp_path / "new", {"boot_out.txt": boot_out(uid="BB02")}), 1)
    assert (flash(new), run("restore", new)) == (0, 0)
    assert "pybadge_AA01.sav  3 finished" in capsys.readouterr().out.partition("already holds")[2]


def test_what_cannot_be_restored_is_named_and_changes_nothing(drive, tmp_path, monkeypatch, capsys):
    before = contents(with_games(drive, 2))
    put(tmp_path, {"letter": b"Dear all", "newer": newer_file(monkeypatch), "good": stored_file(1)})
    with claimed(tmp_path / "busy"):
        for arguments, complaint in [
            ([drive], "there are no backups"),
            ([tmp_path / "missing", drive], "there is no backup"),
            ([tmp_path / "letter", drive], "is not a canasta.sav"),
            ([tmp_path / "newer", drive], "newer Canasta"),
            ([tmp_path / "good", tmp_path], "not a CircuitPython drive"),
            ([tmp_path / "good", drive, "--simulator"], "not both"),
            ([tmp_path / "good", "--state", tmp_path / "busy"], "another simulator"),
        ]:
            assert run("restore", *arguments) == 1
            assert complaint in capsys.readouterr().err
    assert contents(drive) == before


@pytest.fixture
def other(tmp_path):
    return put(tmp_path / "other", {"boot_out.txt": boot_out(uid="BB02")})


def test_a_badge_gets_its_own_backup_and_hears_of_a_newer_one(drive, other, capsys):
    assert (run("backup", with_games(drive, 3)), flash(with_games(other, 1))) == (0, 0)
    assert run("restore", with_games(drive, 4)) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(3)
    assert "newer one from the badge pybadge_BB02" in capsys.readouterr().out


def test_a_badge_with_no_backup_gets_the_newest_and_is_told_whose(drive, other, capsys):
    run("backup", with_games(drive, 3))
    assert run("restore", other) == 0
    assert (other / FILE_NAME).read_bytes() == stored_file(3)
    assert "newest, which is from the badge pybadge_AA01" in capsys.readouterr().out


def test_the_simulator_gets_its_own_backup_and_a_loose_file_is_not_one(drive, tmp_path):
    run("backup", "--state", with_games(tmp_path / "sim", 2))
    run("backup", with_games(drive, 3))
    run("backup", with_games(tmp_path / "downloads", 4) / FILE_NAME)
    assert run("restore", "--simulator") == 0
    assert (data_folder() / FILE_NAME).read_bytes() == stored_file(2)


def test_a_backup_equal_to_another_badges_still_counts_as_this_ones(drive, other):
    for badge, games in [(other, 1), (drive, 3), (other, 3)]:
        run("backup", with_games(badge, games))
    assert run("restore", with_games(other, 5)) == 0
    assert (other / FILE_NAME).read_bytes() == stored_file(3)


def test_badges_whose_uids_end_alike_are_told_apart(drive, other):
    for badge, uid, games in [(drive, "AAAA1D0EFF", 3), (other, "BBBB1D0EFF", 1)]:
        run("backup", with_games(put(badge, {"boot_out.txt": boot_out(uid=uid)}), games))
    assert run("restore", with_games(drive, 5)) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(3)


def test_a_backup_named_by_the_end_of_the_uid_is_still_the_badges_own(drive):
    names = {"canasta-2026-01-01-120000Z-pybadge_1D0EFF.sav": stored_file(3)}
    put(archive.folder(), names | {"canasta-2026-01-02-120000Z-pybadge_2C11FF.sav": stored_file(1)})
    assert run("restore", put(drive, {"boot_out.txt": boot_out(uid="AAAA1D0EFF")})) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(3)


@pytest.mark.parametrize(
    ("last", "paused", "phrase"),
    [(b"", 0, ""), (b"", 1, "one"), (b"game", 1, "two"), (b"game", 2, "three")],
)
def test_every_game_in_progress_is_counted(tmp_path, last, paused, phrase):
    with on_disk(tmp_path, stored_file(2)) as folder:
        store = opened(folder)
        store.game = last
        store.save()
        for number in range(paused):
            save_annex(store, PAUSED + 1 + number, [b"game"])
    expected = "2 finished games" + f" and {phrase} in progress" * bool(phrase)
    assert stored.describe((tmp_path / FILE_NAME).read_bytes()) == expected
