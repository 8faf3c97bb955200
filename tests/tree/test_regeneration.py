from pathlib import Path

import pytest
from support.folders import append, contents, stamps
from support.trees import regenerate, rendered, verdicts

from opgen.tree.plan import Overwrite, matches
from opgen.tree.update import update

FILE = "op_kernel/a.h"
OLD, NEW, MINE = "old\n", "new\n", "mine\n"


def files(text: str | None) -> dict[str, str]:
    return {"README.md": "readme\n"} | ({} if text is None else {FILE: text})


@pytest.mark.parametrize(
    ("locked", "on_disk", "generated", "kept", "verdict", "afterwards"),
    [
        (OLD, OLD, OLD, False, "unchanged", OLD),
        (OLD, OLD, NEW, False, "update", NEW),
        (OLD, OLD, None, False, "delete", None),
        (OLD, MINE, OLD, False, "edited", MINE),
        (OLD, MINE, NEW, False, "conflict", MINE),
        (OLD, MINE, None, False, "conflict", MINE),
        (OLD, None, OLD, False, "edited", None),
        (OLD, None, NEW, False, "conflict", None),
        (OLD, None, None, False, "unchanged", None),
        (OLD, NEW, NEW, False, "unchanged", NEW),
        (OLD, MINE, OLD, True, "kept", MINE),
        (OLD, MINE, NEW, True, "kept behind", MINE),
        (OLD, OLD, NEW, True, "kept behind", OLD),
        (OLD, OLD, None, True, "kept behind", OLD),
        (OLD, None, NEW, True, "kept behind", None),
        (None, None, NEW, False, "create", NEW),
        (None, None, NEW, True, "create", NEW),
        (None, MINE, NEW, False, "conflict", MINE),
        (None, MINE, NEW, True, "kept behind", MINE),
        (None, NEW, NEW, False, "unchanged", NEW),
        (None, MINE, None, False, None, MINE),
    ],
)
def test_each_state_of_a_file(tmp_path, locked, on_disk, generated, kept, verdict, afterwards):
    regenerate(tmp_path / "op", files(locked))
    file = tmp_path / "op" / FILE
    file.parent.mkdir(exist_ok=True)
    file.unlink(missing_ok=True)
    if on_disk is not None:
        file.write_text(on_disk)

    for repeat in (False, True):
        result = regenerate(tmp_path / "op", files(generated), keep=("op_kernel/*",) if kept else ())
        assert (file.read_text() if file.exists() else None) == afterwards
        assert not result.written if repeat else verdicts(result).get(FILE) == verdict


def test_unchanged_files_are_not_touched(tmp_path):
    regenerate(tmp_path / "op", files(OLD))
    before = stamps(tmp_path)
    regenerate(tmp_path / "op", files(OLD))
    assert stamps(tmp_path) == before
    regenerate(tmp_path / "op", files(NEW))
    assert stamps(tmp_path)[tmp_path / "op/README.md"] == before[tmp_path / "op/README.md"]


def test_a_crlf_checkout_is_up_to_date_and_not_edited(tmp_path):
    regenerate(tmp_path / "op", files(OLD))
    for path, content in contents(tmp_path).items():
        (tmp_path / path).write_bytes(content.replace(b"\n", b"\r\n"))
    assert not regenerate(tmp_path / "op", files(OLD)).has_changes
    assert verdicts(regenerate(tmp_path / "op", files(NEW)))[FILE] == "update"


def test_one_conflict_stops_every_operator(tmp_path):
    update([rendered(tmp_path / name, files(OLD)) for name in "ab"])
    append(tmp_path / "b" / FILE, MINE)
    before = stamps(tmp_path)
    result = update([rendered(tmp_path / name, files(NEW)) for name in ("a", "b", "elsewhere/c")])
    assert result.has_conflicts
    assert stamps(tmp_path) == before


def test_a_folder_goes_with_its_last_generated_file(tmp_path):
    regenerate(tmp_path / "op", {"a/b/c.h": OLD, "d/e.h": OLD})
    (tmp_path / "op/d/notes.txt").write_text(MINE)
    regenerate(tmp_path / "op", {})
    assert sorted(path.name for path in (tmp_path / "op").rglob("*")) == [".opgen.lock", "d", "notes.txt"]


def test_dropping_keep_from_a_stale_file_is_a_conflict(tmp_path):
    regenerate(tmp_path / "op", files(OLD))
    append(tmp_path / "op" / FILE, MINE)
    regenerate(tmp_path / "op", files(NEW), keep=(FILE,))
    assert verdicts(regenerate(tmp_path / "op", files(NEW)))[FILE] == "conflict"


def test_force_saves_every_version_and_spares_edits_that_do_not_conflict(tmp_path):
    directory = tmp_path / "op"
    regenerate(directory, files(OLD))
    (directory / "README.md").write_text(MINE)
    backups = {}
    for version in ("first", "second"):
        (directory / FILE).write_text(f"my {version}")
        backups[version] = regenerate(directory, files(version), overwrite=Overwrite.CONFLICTS).backups[
            directory / FILE
        ]
        assert (directory / FILE).read_text() == version
    assert [backup.read_text() for backup in backups.values()] == ["my first", "my second"]
    assert list(directory.rglob("*.h")) == [directory / FILE]
    assert (directory / "README.md").read_text() == MINE


def test_restore_undoes_edits_and_deletions_but_not_kept_files(tmp_path):
    generated = {"edited": OLD, "deleted": OLD, "kept": OLD}
    regenerate(tmp_path, generated)
    (tmp_path / "deleted").unlink()
    for name in ("edited", "kept"):
        (tmp_path / name).write_text(MINE)
    result = regenerate(tmp_path, generated, keep=("kept",), overwrite=Overwrite.EDITS)
    assert [(tmp_path / name).read_text() for name in generated] == [OLD, OLD, MINE]
    assert [backup.read_text() for backup in result.backups.values()] == [MINE]


def test_a_rewritten_file_keeps_its_mode(tmp_path: Path):
    regenerate(tmp_path / "op", files(OLD))
    (tmp_path / "op" / FILE).chmod(0o750)
    regenerate(tmp_path / "op", files(NEW))
    assert (tmp_path / "op" / FILE).stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize(
    "glob", ["tests", "tests/", "./tests/*", "tests/**", "*.cpp", "**/tests/ut/*.cpp", "tests\\ut"]
)
def test_ways_to_write_a_keep_glob(glob):
    assert matches("tests/ut/a.cpp", glob)
    assert not matches("tests_old/a.h", glob)
