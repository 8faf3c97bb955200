"""Faulty operator code ends in a report that names its place, and never in a bare crash or a hang."""

import numpy as np
import pytest
from support.scale import DEFINITION, KERNEL, KEYS, TILING, edited_scale, line_of

from opgen.chips import Soc
from opgen.sim import CompileError, Platform, SimulatorFault, open_operator

X = np.ones(10_000, np.float32)

# Each runs when `factor` is its place in the list, so that one build serves all.
ANYWHERE = [
    ("crash", "null pointer", "*(volatile int*)zero = 1;"),
    ("crash", "invalid address", "*(volatile int*)(zero + 0x7000) = 1;"),
    ("crash", "stack overflows", "struct R { static int Go(int n) { return Go(n) * n; } }; R::Go(1);"),
    ("division-by-zero", "divided by zero", "zero = 7 / zero;"),
    ("signed-overflow", "multiplication", "int big = 1 << 30; zero = big * (2 + int(zero));"),
    ("array-bounds", "past its bounds", "int pair[2]; pair[zero + 2] = 1;"),
    ("hang", "endless loop", "while (zero == 0) {}"),
]
IN_TILING = [
    *ANYWHERE,
    ("crash", "exception is not caught", "std::vector<int>().at(1);"),
    ("attr-type", "'factor' is float32, but is read as int64", "context->GetAttrs()->GetInt(0);"),
    ("attr-type", "is read as float64", "context->GetAttrs()->GetAttrPointer<double>(0);"),
    ("attr-type", "'axes' is a list of int64", "context->GetAttrs()->GetInt(1);"),
    ("null-platform", "compile info", "platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNum();"),
]
ON_X = "GlobalTensor<float> g; g.SetGlobalBuffer((float*)x);"
# Uses the processor for a tenth of the time limit.
DAWDLE = "for (long until = clock() + CLOCKS_PER_SEC * 0.03; clock() < until;) {}"
IN_KERNEL = [
    *ANYWHERE,
    ("crash", "an input is written", "*x = 0;"),
    ("hang", "nothing new", f"{ON_X} while (g.GetValue(0) == 1) {{}}"),
    ("hang", "nothing new", f"{ON_X} for (int i = 0;; i = (i + 1) % 1000) g.GetValue(i);"),
    (
        "hang",
        "nothing new",
        "TPipe p; TBuf<> b; p.InitBuffer(b, 4096); "
        "for (;;) { Duplicate(b.Get<float>(), 0.f, 1024); PipeBarrier<PIPE_V>(); }",
    ),
]
SLOW = f"{ON_X} for (int i = 0; i < 30; ++i) {{ g.GetValue(i); {DAWDLE} }}"
AFTER_TILING = [
    ("zero-cores", "no cores", "context->SetBlockDim(0);"),
    ("too-many-cores", "65536", "context->SetBlockDim(65536);"),
    ("tiling-key", "DEPTH = 7 is not among", "ASCENDC_TPL_SEL_PARAM(context, 0, 7);"),
    ("tiling-key", "undeclared key 4", "ASCENDC_TPL_SEL_PARAM(context, 0, 3);"),
    ("tiling-data", "writes past", "std::memset(data, 0, 9000);"),
    ("crash", "status 5", "std::exit(5);"),
]
TILING_BASE, KERNEL_BASE, AFTER_BASE, SLOW_FACTOR = 100, 200, 300, 400


def switch(condition: str, base: int, cases: list[tuple[str, str, str]]) -> str:
    return "".join(f"\nif ({condition} == {number}) {{ {code} }}" for number, (_, _, code) in enumerate(cases, base))


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    zero = "volatile int64_t zero = 0;"
    in_tiling = zero + switch("*factor", TILING_BASE, IN_TILING) + switch("*factor", AFTER_BASE, AFTER_TILING)
    in_kernel = zero + switch("GetBlockIdx() == 1 && data.factor", KERNEL_BASE, IN_KERNEL)
    in_kernel += switch("GetBlockIdx() == 1 && data.factor", SLOW_FACTOR, [("", "", SLOW)])
    directory = edited_scale(
        tmp_path_factory.mktemp("a folder's name"),
        (TILING, "DEPTH_TWO);", f"DEPTH_TWO); {in_tiling}"),
        (KERNEL, "using namespace", "#include <time.h>\nusing namespace"),
        (KERNEL, "TPipe pipe;", f"{in_kernel}\nTPipe pipe;"),
    )
    with open_operator(directory, Soc.ASCEND910B, time_limit=0.3) as op:
        yield op


def provoke(op, number: int, kind: str, message: str) -> SimulatorFault:
    with pytest.raises(SimulatorFault, match=message) as caught:
        op.run({"x": X}, {"factor": float(number)}, Platform(4, 196352, from_compile_info=True))
    assert (caught.value.kind, caught.value.exit_status) == (kind, 1)
    assert op.run({"x": X}).outputs["y"][0] == 2, "the operator must be usable after a fault"
    return caught.value


@pytest.mark.parametrize(("number", "case"), list(enumerate(IN_TILING, TILING_BASE)))
def test_fault_in_tiling(faulty, number, case):
    fault = provoke(faulty, number, *case[:2])
    file = faulty.directory / TILING
    assert str(fault).startswith(f"{file}:{line_of(file, f'== {number})')}:")
    assert "in tiling" in str(fault)


@pytest.mark.parametrize(("number", "case"), list(enumerate(IN_KERNEL, KERNEL_BASE)))
def test_fault_in_a_kernel(faulty, number, case):
    fault = provoke(faulty, number, *case[:2])
    file = faulty.directory / KERNEL
    assert str(fault).startswith(f"{file}:{line_of(file, f'== {number})')}:")
    assert "core 1" in str(fault)


def test_a_kernel_that_makes_progress_may_outlast_the_time_limit(faulty):
    assert faulty.run({"x": X}, {"factor": float(SLOW_FACTOR)}).outputs["y"][0] == SLOW_FACTOR


@pytest.mark.parametrize(("number", "case"), list(enumerate(AFTER_TILING, AFTER_BASE)))
def test_fault_in_what_tiling_leaves(faulty, number, case):
    provoke(faulty, number, *case[:2])


@pytest.mark.parametrize(
    ("edit", "error", "message"),
    [
        ((KERNEL, "Muls(", "AscendC::Frobnicate("), CompileError, r"scale\.cpp:33:.*'Frobnicate' is part of CANN"),
        ((KERNEL, "scale_tiling.h", "helper/gone.h"), CompileError, r"scale\.cpp:2:.*'helper/gone.h'.*--include"),
        ((KERNEL, "GM_ADDR workspace, ", ""), CompileError, r"scale\.cpp:\d+:.*no matching function"),
        ((TILING, "auto* data", "int Lost(int); Lost(1); auto* data"), CompileError, r"optiling::Lost\(int\) is used"),
        ((KEYS, "DEPTH, 2,", "DEPTH, 0,"), CompileError, "do not fit the 0 bits"),
        ((DEFINITION, "OP_ADD(Scale);", "auto Later() { return 1; }"), CompileError, r"scale_def\.cpp:17"),
        ((DEFINITION, "OP_ADD(Scale);", ""), SimulatorFault, "defines none"),
        ((DEFINITION, '.Follow("x")', ".DataType({ge::DT_FLOAT})"), SimulatorFault, "2 dtype combinations, but 'y'"),
        (
            ("CMakeLists.txt", '"arch22" "arch22"', '"arch35" "arch22"'),
            SimulatorFault,
            "no tiling function.*TILING_DIR",
        ),
        (("CMakeLists.txt", "OPTYPE scale", "OPTYPE scaled"), CompileError, r"scaled_def\.cpp"),
    ],
)
def test_an_operator_that_does_not_build(tmp_path, edit, error, message):
    with pytest.raises(error, match=message), open_operator(edited_scale(tmp_path, edit), Soc.ASCEND910B) as op:
        op.run({"x": X})
