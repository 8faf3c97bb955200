"""No link, name or lock leads a write or a deletion out of the operator's directory."""

import json
import shutil

import pytest
from support.folders import contents
from support.trees import regenerate, verdicts

from opgen.errors import InputError
from opgen.tree.lock import digest
from opgen.tree.plan import Overwrite

OLD = {"src/a.h": "old\n", "src/gone.h": "old\n"}
NEW = {"src/a.h": "new\n", "src/added.h": "new\n"}


@pytest.fixture
def directory(tmp_path):
    """A generated directory beside `outside`, a copy of it that the test must leave as it is."""
    regenerate(tmp_path / "op", OLD)
    shutil.copytree(tmp_path / "op", tmp_path / "outside")
    before = contents(tmp_path / "outside")
    yield tmp_path / "op"
    assert contents(tmp_path / "outside") == before


def link_to_outside(directory, path, target=None):
    link = directory / path
    if link.is_dir():
        shutil.rmtree(link)
    link.unlink(missing_ok=True)
    link.symlink_to(directory.parent / "outside" / (target or path))


@pytest.mark.parametrize("path", ["src/a.h", "src/gone.h", "src/added.h"])
def test_a_linked_file_conflicts_and_force_replaces_only_the_link(directory, path):
    link_to_outside(directory, path)
    assert verdicts(regenerate(directory, NEW))[path] == "conflict"
    assert regenerate(directory, NEW, overwrite=Overwrite.CONFLICTS).written
    assert contents(directory / "src") == {"a.h": b"new\n", "added.h": b"new\n"}


def test_a_linked_folder_blocks_even_force(directory):
    link_to_outside(directory, "src")
    assert set(verdicts(regenerate(directory, NEW, overwrite=Overwrite.EDITS)).values()) == {"blocked"}


def test_a_folder_in_a_files_place_blocks_even_force(directory):
    (directory / "src/added.h").mkdir()
    assert verdicts(regenerate(directory, NEW, overwrite=Overwrite.EDITS))["src/added.h"] == "blocked"


@pytest.mark.parametrize(
    ("path", "target"),
    [("", "."), (".opgen.lock", None), (".opgen.pending", None), (".opgen.backup", "src"), (".opgen.staging", "src")],
)
def test_links_in_place_of_opgens_own_files_are_refused(directory, path, target):
    link_to_outside(directory, path, target)
    with pytest.raises(InputError, match=r"link|damaged"):
        regenerate(directory, NEW, overwrite=Overwrite.EDITS)


def test_a_hard_link_is_not_written_through(directory):
    (directory / "src/a.h").unlink()
    (directory / "src/a.h").hardlink_to(directory.parent / "outside/src/a.h")
    assert regenerate(directory, NEW).written


@pytest.mark.parametrize(
    "path", ["../outside/src/a.h", "{outside}/src/a.h", "src/../../outside/src/a.h", "..\\a", "", ".git/config", "a\0"]
)
def test_a_path_that_leaves_the_directory_is_refused_wherever_it_comes_from(directory, path):
    path = path.format(outside=directory.parent / "outside")
    with pytest.raises(InputError, match="not a usable path"):
        regenerate(directory, {path: "new\n"})

    (directory / ".opgen.pending").write_text(json.dumps({path: [digest("old\n")]}))
    with pytest.raises(InputError, match="damaged"):
        regenerate(directory, NEW)

    lock = json.loads((directory / ".opgen.lock").read_text())
    lock["files"][path] = digest("old\n")
    (directory / ".opgen.lock").write_text(json.dumps(lock))
    with pytest.raises(InputError, match="not a path inside"):
        regenerate(directory, NEW)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", ":1:1: the lock is damaged: it is not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{\n<<<<<<< HEAD\n"format": 1}', ":2:1: .* merge conflict"),
        (b"[]", "no format version"),
        (b'{"format": 2}', "newer opgen.*upgrade"),
        (b'{"format": 1, "spec": 3}', "'spec'"),
        (b'{"format": 1, "spec": [], "layout": []}', "'layout'"),
        (b'{"format": 1, "spec": [], "layout": "mainline", "files": {"a": 1}}', "SHA-256"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_damaged_lock_is_explained_and_deleting_it_recovers(directory, content, message):
    (directory / ".opgen.lock").write_bytes(content)
    with pytest.raises(InputError, match=message):
        regenerate(directory, OLD)
    (directory / ".opgen.lock").unlink()
    assert set(verdicts(regenerate(directory, OLD)).values()) == {"unchanged"}
