"""A restore that is cut anywhere leaves the old scores, the new ones, or a marked file."""

import os
import random
import shutil
from functools import cache
from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from badge.store import troubles
from badge.store.annexes import read_annex, save_annex
from badge.store.create_file import BLANK_NAME
from badge.store.log import Log
from badge.store.records import BLOCK, FILE_BYTES, FILE_NAME
from tests.drives import contents, flash, put
from tests.flash_model import Flash, PowerCut
from tests.test_backups import run
from tests.test_scores import badge_on, needs_pty
from tests.test_store import on_disk, opened, result
from tools import restore_marker, stored
from tools.backups import archive, overwrite
from tools.simulator.serial_port import PseudoTerminal

ANNEXES = range(2, 9)


@cache
def file_with(first_seed, games, annexes=0, start=None):
    """A stored file that shares no game, state or annex with one of another `first_seed`."""
    chip = Flash(start or stored.blank_file(), 0)
    store = opened(chip)
    for seed in range(first_seed, first_seed + games):
        Log(store).add(result(seed))
    for tag in ANNEXES[:annexes]:
        save_annex(store, tag, [bytes([first_seed]) * 3000])
    store.game = bytes([first_seed]) * 2900
    store.save()
    return file_on(chip)


def file_on(chip):
    return bytes(chip.chip[chip.start :][:FILE_BYTES])


def outcome(data):
    """All that the badge finds in a file."""
    store = stored.opened(data)
    if restore_marker.find(data):
        assert store.trouble == troubles.NEWER
        return "marked"
    games = tuple(Log(store).record(number) for number in Log(store).numbers())
    return store.game, store.statistics, games, tuple(read_annex(store, tag) for tag in ANNEXES)


@pytest.fixture
def synced_versions(drive, tmp_path, monkeypatch):
    """Restore `new` over `old`, and return the file as it was at the start and at each sync."""

    def restore(old, new):
        path, versions = put(drive, {FILE_NAME: old}) / FILE_NAME, [old]
        inode = path.stat().st_ino
        monkeypatch.setattr(os, "fsync", lambda _: versions.append(path.read_bytes()))
        assert run("restore", put(tmp_path, {"new.sav": new}) / "new.sav", drive) == 0
        assert (versions[-1], path.stat().st_ino) == (new, inode)
        return list(dict.fromkeys(versions))  # other files are synced too

    return restore


def changed_blocks(before, after):
    starts = range(0, FILE_BYTES, BLOCK)
    return [at for at in starts if before[at : at + BLOCK] != after[at : at + BLOCK]]


def partial_files(versions):
    """Between two syncs, any of the blocks may have arrived: in order, in reverse or at random."""
    for before, after in pairwise(versions):
        blocks = changed_blocks(before, after)
        for order in (blocks, blocks[::-1], random.Random(1).sample(blocks, len(blocks))):
            data = bytearray(before)
            for at in order:
                data[at : at + BLOCK] = after[at : at + BLOCK]
                yield bytes(data)


@pytest.mark.parametrize(("games", "annexes"), [(3, 0), (9, 7)])
def test_no_choice_of_delayed_writes_leaves_a_mix(synced_versions, games, annexes):
    old, new = file_with(10, 5, annexes), file_with(100, games, annexes)
    found = set(map(outcome, partial_files(synced_versions(old, new))))
    assert found <= {outcome(old), "marked", outcome(new)}
    assert "marked" in found


@pytest.mark.parametrize("stage", [1, 2, 3, 4])
def test_a_second_interruption_leaves_no_mix_either(synced_versions, stage):
    old, new, third = file_with(10, 5), file_with(100, 3), file_with(200, 7)
    cut = synced_versions(old, new)[stage]
    assert outcome(cut) == "marked"
    assert set(map(outcome, partial_files(synced_versions(cut, third)))) == {
        "marked",
        outcome(third),
    }


@pytest.mark.parametrize("alignment", range(8))
@pytest.mark.parametrize("page", [BLOCK, 4096], ids=["blocks", "pages"])
def test_no_power_cut_leaves_a_mix(synced_versions, alignment, page):
    """The old file's unused slots are erased, so writes to them overtake the badge's cache."""
    old, new = file_with(10, 2, start=stored.ERASED * FILE_BYTES), file_with(100, 3, 1)
    writes = []
    for before, after in pairwise(synced_versions(old, new)):
        for start in sorted({at - at % page for at in changed_blocks(before, after)}):
            writes += [(at, after[at : at + BLOCK]) for at in range(start, start + page, BLOCK)]
    found = set()
    for steps in count(step=3):  # a sector takes 17 steps, so every kind of step is cut
        chip = Flash(old, alignment)
        chip.steps_left = steps
        try:
            for at, block in writes:
                chip.seek(at)
                chip.write(block)
            chip.sync()
            break
        except PowerCut:
            found.add(outcome(file_on(chip)))
    assert found == {outcome(old), "marked", outcome(new)}


@pytest.fixture
def unfinished(drive, tmp_path, monkeypatch, capsys):
    """A drive whose cable was pulled while new.sav was being restored to it."""
    put(tmp_path, {"new.sav": file_with(100, 3)})
    put(drive, {FILE_NAME: file_with(10, 5)})
    with monkeypatch.context() as pulled:
        pulled.setattr(overwrite, "verify", lambda *_: open(drive))  # noqa: SIM115
        assert run("restore", tmp_path / "new.sav", drive) == 1
    assert "Run this again" in capsys.readouterr().err
    return drive


def test_every_command_reports_an_unfinished_restore_and_changes_nothing(unfinished, capsys):
    marked = (unfinished / FILE_NAME).read_bytes()
    for command, status in [
        (["scores", "--file", unfinished], 1),
        (["backup", unfinished], 1),
        (["restore", unfinished / FILE_NAME, "--simulator"], 1),
        (["flash", unfinished], 0),
        (["flash", unfinished, "--repack"], 0),
    ]:
        assert run(*command) == status
        assert "unfinished restore" in "".join(capsys.readouterr())
    assert (unfinished / FILE_NAME).read_bytes() == marked


@needs_pty
def test_the_badge_saves_nothing_and_exports_nothing(unfinished, capsys):
    marked = (unfinished / FILE_NAME).read_bytes()
    with on_disk(unfinished, marked) as folder:
        store = opened(folder)
        assert not store.save()
        with badge_on(PseudoTerminal(), store) as port:
            assert run("scores", "--port", port) == 1
    assert "unfinished restore" in capsys.readouterr().err
    assert (unfinished / FILE_NAME).read_bytes() == marked


def test_a_bare_restore_finishes_the_same_one_and_the_old_file_is_kept(unfinished):
    assert (flash(unfinished), run("restore", unfinished)) == (0, 0)
    assert (unfinished / FILE_NAME).read_bytes() == file_with(100, 3)
    assert list(contents(archive.folder()).values()) == [file_with(10, 5)]


def test_if_its_backup_has_gone_the_old_file_is_offered(unfinished, tmp_path, capsys):
    (tmp_path / "new.sav").unlink()
    assert run("restore", unfinished) == 1
    [replaced] = archive.backups()
    assert str(replaced.path) in capsys.readouterr().err
    assert run("restore", replaced.path, unfinished) == 0
    assert (unfinished / FILE_NAME).read_bytes() == file_with(10, 5)


def test_half_a_new_file_does_not_fill_the_drive_for_the_next_attempt(drive, tmp_path, monkeypatch):
    def usage(_):
        return SimpleNamespace(free=1_000_000 - sum(map(len, contents(drive).values())))

    monkeypatch.setattr(shutil, "disk_usage", usage)
    put(drive, {BLANK_NAME: file_with(100, 3)[:50_000].ljust(FILE_BYTES)})
    assert run("restore", put(tmp_path, {"new.sav": file_with(100, 3)}) / "new.sav", drive) == 0
    assert contents(drive).keys() == {"boot_out.txt", FILE_NAME}
    assert (drive / FILE_NAME).read_bytes() == file_with(100, 3)
