"""`--cann`, against a few headers of our own that are laid out like a toolkit."""

import pytest
from support.operators import write_files

from opgen.check.suite import test_directory
from opgen.check.toolkit import NotCompiled, Toolkit, compile_with_toolkit
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError

TOOLKIT = {
    "include/register/op_def_registry.h": """
        enum DataType { DT_FLOAT16, DT_FLOAT };
        struct Port { void DataType(const enum DataType (&)[2]); };
        struct OpDef { Port& Input(const char*); Port& Output(const char*); void AddConfig(const char*); };
        #define OP_ADD(Op) Op instance
    """,
    "pkg_inc/platform_info.h": "int CoreCount();",
    "tools/cpudebug/include/tikicpulib.h": "struct half {};",
    "asc/include/kernel_operator.h": """
        #pragma once
        #include "tikicpulib.h"
        #define __global__
        #define __aicore__
        #define GM_ADDR unsigned char*
        #define ASCENDC_TPL_ARGS_DECL(...)
        #define ASCENDC_TPL_SEL(...)
        template <typename T> void Exp() { static_assert(sizeof(T) == 4 || __NPU_ARCH__ == 3510, "no such Exp"); }
    """,
}
OPERATOR = {
    "op_host/twice_def.cpp": """#include "register/op_def_registry.h"
        struct Twice : OpDef {
            Twice()
            {
                Input("x").DataType({DT_FLOAT16, DT_FLOAT});
                Output("x").DataType({DT_FLOAT16, DT_FLOAT});
                AddConfig("ascend910b");
                AddConfig("ascend950");
            }
        };
        OP_ADD(Twice);
    """,
    "op_host/twice_tiling.cpp": '#include "platform_info.h"\nint cores = CoreCount();\n',
    "op_kernel/key.h": """
        ASCENDC_TPL_ARGS_DECL(Twice, ASCENDC_TPL_UINT_DECL(MODE, 2, ASCENDC_TPL_UI_LIST, 0, 1, 2));
        ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_LIST, 0, 2)));
    """,
    "op_kernel/twice.cpp": """#include "key.h"
        template <int MODE, typename T = DTYPE_X_REF>
        __global__ __aicore__ void twice(GM_ADDR x, GM_ADDR x_ref, GM_ADDR workspace, GM_ADDR tiling)
        {
            GET_TILING_DATA_WITH_STRUCT(long, data, tiling);
            if constexpr (MODE == 1) { Exp<T>(); }
        }
    """,
}


def check(tmp_path, old="", new="", toolkit=TOOLKIT, includes=(), **options):
    files = {path: text.replace(old, new) for path, text in OPERATOR.items()}
    operator = write_files(files, tmp_path / "my operators" / "twice")
    return compile_with_toolkit(
        operator, Toolkit(write_files(toolkit, tmp_path / "cann"), operator, includes), **options
    )


def test_a_sound_operator_compiles_for_each_family_and_dtype(tmp_path):
    steps = []
    assert check(tmp_path, progress=steps.append) == []
    kernels = {step.split(" against")[0] for step in steps if "kernel for" in step}
    assert kernels == {f"compiling the arch{n} kernel for float{bits}" for n in (22, 35) for bits in (16, 32)}


def test_a_fault_of_one_key_dtype_and_chip_is_found_at_the_operators_line(tmp_path):
    (problem,) = check(tmp_path, "MODE == 1", "MODE == 2")
    assert "no such Exp" in problem.message and "arch22 kernel for float16" in problem.fix
    assert problem.position.file.endswith("op_kernel/twice.cpp") and problem.position.line == 6
    assert check(tmp_path, "MODE == 1", "MODE == 2", socs=[Soc.ASCEND950]) == []
    assert check(tmp_path, "MODE == 1", "MODE == 2", dtypes=[DType.FLOAT32]) == []


@pytest.mark.parametrize(
    ("old", "new", "file"),
    [
        ("OP_ADD(Twice);", "OP_ADD(Twice); auto NeedsCpp14() { return 1; }", "twice_def.cpp"),
        ("struct Twice", '#include "platform_info.h"\nstruct Twice', "twice_def.cpp"),
        ("CoreCount()", "CoreNumber()", "twice_tiling.cpp"),
        ("platform_info.h", "missing.h", "twice_tiling.cpp"),
    ],
)
def test_host_faults_are_found(tmp_path, old, new, file):
    (problem,) = check(tmp_path, old, new)
    assert problem.position.file.endswith(file) and not isinstance(problem, NotCompiled)


def test_a_helper_header_that_the_toolkit_lacks_is_asked_for(tmp_path):
    (problem,) = check(tmp_path, "platform_info.h", "op_common/cores.h")
    assert isinstance(problem, NotCompiled) and "--include" in problem.fix
    helpers = write_files({"include/op_common/cores.h": "int CoreCount();"}, tmp_path / "opbase")
    assert check(tmp_path, "platform_info.h", "op_common/cores.h", includes=[helpers]) == []


def test_without_debug_headers_the_kernel_is_reported_as_not_compiled(tmp_path):
    (problem,) = check(tmp_path, toolkit={path: text for path, text in TOOLKIT.items() if "tools" not in path})
    assert isinstance(problem, NotCompiled) and "kernel" in problem.message


def test_a_kernel_whose_tiling_struct_the_build_generates_is_reported_as_not_compiled(tmp_path):
    (problem,) = check(tmp_path, "GET_TILING_DATA_WITH_STRUCT(long, ", "GET_TILING_DATA(")
    assert isinstance(problem, NotCompiled) and "GET_TILING_DATA" in problem.message


def test_the_toolkit_of_the_environment_is_the_default(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCEND_HOME_PATH", str(tmp_path / "moved"))
    with pytest.raises(InputError, match="moved is not a CANN toolkit"):
        test_directory(write_files(OPERATOR, tmp_path), None)


def test_a_folder_that_is_no_toolkit_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="is not a CANN toolkit"):
        check(tmp_path, toolkit={"readme": ""})
