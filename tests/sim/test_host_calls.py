"""Inference, tiling and launches through the Python interface."""

import os
import struct

import numpy as np
import pytest
from support.scale import DEFINITION, INFERENCE, KERNEL, SCALE, TILING, edited_scale

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.sim import AttrDefinition, Platform, Refused, SimulatorFault, TensorInfo, open_operator, support_unit

X = np.arange(10_000, dtype=np.float32)
INFO = TensorInfo((10_000,), DType.FLOAT32)


@pytest.fixture(scope="module")
def scale():
    with open_operator(SCALE, Soc.ASCEND910B) as op:
        yield op


def test_definition(scale):
    definition = scale.definition
    assert [(port.name, port.optional) for port in definition.inputs] == [("bias", True), ("x", False)]
    assert definition.attrs == (AttrDefinition("factor", "float", 2.0), AttrDefinition("axes", "list_int", (-1,)))
    assert [signature["y"] for signature in definition.signatures] == [DType.FLOAT32, DType.FLOAT16]
    assert definition.socs == ("ascend910b", "ascend950")


@pytest.mark.parametrize("shape", [(), (0,), (-1, 4), (-2,)])
def test_inference_finds_a_required_input_behind_an_absent_one(scale, shape):
    assert scale.infer({"x": TensorInfo(shape, DType.FLOAT16)}) == [TensorInfo(shape, DType.FLOAT16)]


def test_tiling_gives_its_bytes_with_unwritten_ones_poisoned(scale):
    tiling = scale.tile({"x": INFO}, {"factor": 1.5}, platform=Platform(2, 65536, from_compile_info=True))
    assert (tiling.cores, tiling.data) == (2, struct.pack("=qqf", 10_000, 5_000, 1.5) + b"\xcd" * 4)


def test_a_key_holds_the_index_of_a_uint_above_the_first_field(scale):
    assert [scale.tile(inputs).key for inputs in ({"x": INFO}, {"x": INFO, "bias": INFO})] == [0b10, 0b11]
    assert sorted(scale.tiling_keys({"x": DType.FLOAT32})) == [0, 1, 2, 3]


def test_each_dtype_and_key_gets_its_own_kernel(scale):
    for x in (X, (X % 64).astype(np.float16)):
        np.testing.assert_array_equal(scale.run({"x": x}).outputs["y"], 2 * x, strict=True)
    run = scale.run({"x": X, "bias": X}, {"factor": 3})
    np.testing.assert_array_equal(run.outputs["y"], 4 * X)
    assert (run.counters["ub_bytes"], run.counters["gm_bytes"]) == (4 * 4096 * 4, 3 * X.nbytes)


def test_counters_are_per_64_output_elements(scale):
    x = np.ones(2 * 8192, np.float16)
    run = scale.run({"x": x, "bias": x}, platform=Platform(2, 196352), trace=True)
    assert run.counters == {
        "ub_bytes": 4 * 8192,
        "gm_bytes": 3 * x.nbytes,
        "balance": 1,
        "compute_instr": 1,
        "issue_cycles": 1,
        "ub_loads": 1.5,
        "ub_stores": 1,
        "copies": 12,
        "small_copies": 12,
        "mean_copy_bytes": 8192,
        "unaligned_bytes": 0,
        "l2_bypass_bytes": 0,
    }
    for core in run.core_counters:
        assert sum(step.copy.bytes for step in core.steps) == core.gm_bytes
        assert sum(step.memory_cycles for step in core.steps) == core.issue_cycles


def test_an_empty_run_counts_nothing_and_steps_are_listed_only_on_request(scale):
    run = scale.run({"x": X[:0]})
    assert {name for name, value in run.counters.items() if value} == {"ub_bytes"}
    assert not scale.run({"x": X}).core_counters[0].steps


@pytest.mark.parametrize(
    "x", [X.reshape(100, 100).T, X[::3], X.astype(">f4"), np.array(3, np.float32), np.zeros((2, 0), np.float32)]
)
def test_any_array_layout(scale, x):
    y = scale.run({"x": x}).outputs["y"]
    assert y.shape == x.shape
    np.testing.assert_array_equal(y, 2 * x)


def test_calls_leave_no_file_open(scale):
    scale.run({"x": X})
    before = len(os.listdir("/proc/self/fd"))
    kept = [scale.run({"x": X}) for _ in range(20)]
    assert len(os.listdir("/proc/self/fd")) <= before, f"with {len(kept)} results alive"


def test_the_last_core_of_a_tensor_past_four_billion_elements(scale):
    total = 2**32 + 16

    def fill(_name, values, _tiling):
        values[-16:] = np.arange(16)

    run = scale.run_core({"x": TensorInfo((total,), DType.FLOAT32)}, {}, -1, fill, Platform(65535, 196352))
    np.testing.assert_array_equal(run.outputs["y"][-16:], 2 * np.arange(16))
    share = struct.unpack_from("=qq", run.tiling.data)[1]
    assert run.counters["gm_bytes"] == 8 * (total - share * (run.tiling.cores - 1))


@pytest.mark.parametrize(("factor", "reason"), [(-1.0, "factor -1 is negative"), (None, "factor is null")])
def test_a_refusal_carries_the_logged_reason(scale, factor, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        scale.tile({"x": INFO}, {"factor": factor})
    assert refusal.value.stage == "tiling"


@pytest.mark.parametrize(
    ("inputs", "attrs", "message"),
    [
        ({}, {}, "'x' is required"),
        ({"x": X, "bais": X}, {}, "did you mean 'bias'"),
        ({"x": X}, {"fator": 1.0}, "did you mean 'factor'"),
        ({"x": X}, {"factor": "big"}, "of type float"),
        ({"x": X}, {"axes": [2**63]}, "of type list of int"),
        ({"x": X.astype(np.float64)}, {}, "float64"),
        ({"x": X.astype(np.int32)}, {}, "not defined for x: int32"),
        ({"x": np.zeros((1,) * 26, np.float32)}, {}, "26 dimensions"),
    ],
)
def test_wrong_arguments(scale, inputs, attrs, message):
    with pytest.raises(InputError, match=message):
        scale.run(inputs, attrs)


def test_a_chip_that_the_definition_lacks():
    with pytest.raises(InputError, match="no AddConfig for ascend910_93"), open_operator(SCALE, Soc.ASCEND910_93):
        pass


def test_an_operator_without_inference_still_runs(tmp_path):
    directory = edited_scale(tmp_path)
    (directory / INFERENCE).unlink()
    with open_operator(directory, Soc.ASCEND910B) as op:
        np.testing.assert_array_equal(op.run({"x": X}).outputs["y"], 2 * X)
        with pytest.raises(SimulatorFault, match="no dtype inference"):
            op.infer({"x": INFO})


def test_an_in_place_port_has_ref_macros_and_leaves_the_callers_array(tmp_path):
    edits = (DEFINITION, 'Output("y")', 'Output("x")'), (KERNEL, "T = DTYPE_X", "T = DTYPE_X_REF")
    x = X.copy()
    with open_operator(edited_scale(tmp_path, *edits), Soc.ASCEND910B) as op:
        np.testing.assert_array_equal(op.run({"x": x}).outputs["x"], 2 * X)
    np.testing.assert_array_equal(x, X)


def test_the_older_style_of_tiling_classes_and_numbered_keys(tmp_path):
    classes = """
        #include "op_host/tiling_templates_registry.h"
        #include "register/tilingdata_base.h"
        namespace optiling {
        BEGIN_TILING_DATA_DEF(Inner) TILING_DATA_FIELD_DEF_ARR(int16_t, 3, sizes); END_TILING_DATA_DEF;
        BEGIN_TILING_DATA_DEF(Fields)
            TILING_DATA_FIELD_DEF(uint8_t, flag);
            TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
            TILING_DATA_FIELD_DEF(float, factor);
            TILING_DATA_FIELD_DEF(int64_t, total);
            TILING_DATA_FIELD_DEF(int64_t, share);
        END_TILING_DATA_DEF;
        REGISTER_TILING_DATA_CLASS(Scale, Fields)
    """
    saving = """
        Fields fields;
        const int16_t sizes[] = {4, 5, 6};
        fields.inner.set_sizes(sizes);
        fields.set_factor(*factor), fields.set_total(total), fields.set_share(data->share);
        fields.SaveToBuffer(data, context->GetRawTilingData()->GetCapacity());
        context->GetRawTilingData()->SetDataSize(fields.GetDataSize());
        context->SetTilingKey(hasBias ? 102 : 101);
    """
    reading = """
        GET_TILING_DATA(data, tiling);
        constexpr bool HAS_BIAS = false;
        constexpr int DEPTH = 2;
        if constexpr (TILING_KEY_IS(101)) { if (data.inner.sizes[2] != 6) return; }
    """
    directory = edited_scale(
        tmp_path,
        (TILING, "namespace optiling {", classes),
        (TILING, "ASCENDC_TPL_SEL_PARAM(context, hasBias, DEPTH_TWO);", saving),
        (KERNEL, "template <bool HAS_BIAS, int DEPTH>", 'extern "C"'),
        (KERNEL, "GET_TILING_DATA_WITH_STRUCT(ScaleData, data, tiling);", reading),
    )
    with open_operator(directory, Soc.ASCEND910B) as op:
        np.testing.assert_array_equal(op.run({"x": X}, {"factor": 5.0}).outputs["y"], 5 * X)
        with pytest.raises(SimulatorFault, match="undeclared key 102; the kernel declares 101"):
            op.run({"x": X, "bias": X})


def test_a_program_calls_the_operator_in_its_own_process(scale, tmp_path):
    source = tmp_path / "main.cpp"
    source.write_text(
        """
        #include <cstdio>
        #include "opgen_sim/call.h"
        using namespace opgen::host;
        int main(int count, char**) {
            while (count > 1) { std::getchar(); }
            float x[2] = {1, 2}, y[2];
            Call call{"Scale", {{}, {ge::DT_FLOAT, {2}, x}}, {{ge::DT_FLOAT, {2}, y}}, {Attr::Float(4)}};
            Tiling tiling;
            Tile(call, tiling);
            Launch(call, tiling);
            std::printf("%g %g", y[0], y[1]);
            return SupportsDtypes(call) ? 3 : 4;
        }
        """
    )
    program = scale.build_program([support_unit(source)])
    result = program.run()
    assert (result.returncode, result.stdout) == (3, "4 8")
    with pytest.raises(SimulatorFault, match="hang"):
        program.run(["spin"], timeout=0.3)
