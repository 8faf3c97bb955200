"""The build cache, the compiler's discovery and the search for helper headers."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support.scale import KERNEL, SCALE, TILING, edited_scale

from opgen.chips import Soc
from opgen.errors import InputError
from opgen.sim import SimulatorFault, Unit, open_operator
from opgen.sim.build import Builder
from opgen.sim.cache import Cache
from opgen.sim.compiler import find_compiler

X = np.ones(8, np.float32)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE", str(tmp_path / "cache"))
    return Cache()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_moved_operator_is_not_rebuilt_and_its_faults_name_the_new_place(tmp_path):
    for place in ("first", "second"):
        directory = edited_scale(tmp_path / place, (KERNEL, "start += TILE", "start += TILE / (data.total - 8)"))
        compiled = []
        with open_operator(directory, Soc.ASCEND910B, progress=compiled.append) as op:
            with pytest.raises(SimulatorFault) as fault:
                op.run({"x": X})
            assert fault.value.position.file == str(directory / KERNEL)
    assert compiled == []


@pytest.mark.parametrize(
    "change",
    [
        {"far/inner.h": "int value = 2;"},
        {"near/inner.h": "int value = 3;"},
        {"far/chosen.h": "int chosen = 2;"},
        {"far/optional.h": ""},
    ],
    ids=["nested header", "header that hides another", "computed include", "__has_include"],
)
def test_whatever_changes_the_code_changes_the_object(tmp_path, empty_cache, change):
    main = '#include <outer.h>\n#define NAME "chosen.h"\n#include NAME\n#if __has_include(<optional.h>)\nint x;\n#endif'
    headers = {"far/outer.h": "#include <inner.h>", "far/inner.h": "int value = 1;", "far/chosen.h": "int chosen = 1;"}
    write(tmp_path, {"main.cpp": main, **headers})
    unit = Unit((tmp_path / "main.cpp",), (), (tmp_path / "near", tmp_path / "far"))
    builder = Builder({"operator": tmp_path})
    (before,) = builder.compile([unit])
    assert builder.compile([unit]) == [before]
    write(tmp_path, change)
    assert builder.compile([unit])[0].read_bytes() != before.read_bytes()


def test_flags_and_the_compiler_are_part_of_the_key(empty_cache, monkeypatch):
    units = [
        Unit((), flags, defines=defines, text="int x;", label="x")
        for flags, defines in [((), ()), (("-O1",), ()), ((), ("A",))]
    ]
    objects = Builder({}).compile(units)
    monkeypatch.setenv("CXX", f"{find_compiler().command[0]} -fwrapv")
    assert len({*objects, *Builder({}).compile(units[:1])}) == 4


def test_an_entry_is_made_once_however_many_ask(empty_cache):
    made = []

    def make(path):
        made.append(path)
        path.write_text("whole")

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: Cache().get("entry", make).read_text(), range(32))) == {"whole"}
    assert len(made) == 1


def test_a_killed_build_leaves_no_entry_and_no_lock(empty_cache):
    script = "import os\nfrom opgen.sim.cache import Cache\n"
    script += "Cache().get('entry', lambda path: (path.write_text('half'), os.kill(os.getpid(), 9)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert empty_cache.get("entry", lambda path: path.write_text("whole")).read_text() == "whole"


def test_only_long_unused_entries_are_pruned(empty_cache):
    old, used = (empty_cache.text_file(text, ".h") for text in ("old", "used"))
    bystander = empty_cache.directory.parent / "notes.txt"
    bystander.touch()
    for path in (old, used, bystander, empty_cache.directory / "pruned"):
        os.utime(path, (0, 0))
    empty_cache.text_file("used", ".h")
    Cache()
    assert [path.exists() for path in (old, used, bystander)] == [False, True, True]


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"CXX": "no-such-compiler"}, "CXX is 'no-such-compiler'.*apt install g"),
        ({"CXX": "", "PATH": ""}, r"no C\+\+ compiler was found.*apt install g"),
        ({"OPGEN_CACHE": str(SCALE / "CMakeLists.txt")}, "set OPGEN_CACHE to a writable folder"),
    ],
)
def test_a_machine_that_is_not_set_up(monkeypatch, variables, message):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=message), open_operator(SCALE, Soc.ASCEND910B):
        pass


def test_helpers_are_found_as_in_a_repository_and_its_installed_kernels(tmp_path):
    files = {
        "repository/common/inc/op_host/shared.h": "constexpr float FROM_HOST = 3;",
        "repository/common/inc/op_kernel/platform.h": "constexpr float FROM_COMMON = 5;",
        "repository/norm/other/op_kernel/base.h": '#include "../inc/platform.h"\n#include "extra.h"',
        "helpers/extra.h": "constexpr float FROM_INCLUDE = 7;",
    }
    write(tmp_path, files)
    directory = edited_scale(
        tmp_path / "repository/activation",
        (TILING, '"log/log.h"', '"log/log.h"\n#include "op_host/shared.h"'),
        (TILING, "data->factor = *factor", "data->factor = FROM_HOST"),
        (KERNEL, '"scale_tiling.h"', '"scale_tiling.h"\n#include "../other/base.h"'),
        (KERNEL, "(data.factor)", "(data.factor * FROM_COMMON * FROM_INCLUDE)"),
    )
    with open_operator(directory, Soc.ASCEND910B, [tmp_path / "helpers"]) as op:
        assert op.run({"x": X}).outputs["y"][0] == 3 * 5 * 7


def test_barriers_may_be_left_out_unless_auto_sync_is_off(tmp_path):
    directory = edited_scale(tmp_path, (KERNEL, "PipeBarrier<PIPE_V>();", ""))
    with open_operator(directory, Soc.ASCEND910B) as op:
        assert op.run({"x": X, "bias": X}).outputs["y"][0] == 3
    write(directory, {"op_kernel/CMakeLists.txt": "add_kernel_sources(COMPUTE_UNITS ascend910b AUTO_SYNC false)"})
    with open_operator(directory, Soc.ASCEND910B) as op, pytest.raises(SimulatorFault, match="PipeBarrier"):
        op.run({"x": X, "bias": X})
