"""Axes and shapes that come as tensors, which inference and tiling read."""

import numpy as np
import pytest
from support.generated import edit, generate
from support.kernels import BACKENDS, probing, write_operator

from opgen.check.definition import check_definition
from opgen.check.golden import check_golden
from opgen.check.host import check_host
from opgen.dtypes import DType
from opgen.emit.layout import Layout
from opgen.errors import InputError
from opgen.lint import check_directory
from opgen.sim import Refused, TensorInfo, open_operator
from opgen.space import analyze
from opgen.spec import parse_spec

# The optional input before them shifts the plain indices of CANN's contexts.
SPEC = """
op: Totals
dtypes: [float32]
inputs:
  x: {}
  scale: {shape: scalar, optional: true}
  axes: {type: axes, noop_if_empty: noop}
  sizes: {type: shape}
outputs: {total: {keepdims: keep}, share: {}}
attrs:
  keep: {type: bool, default: false}
  noop: {type: bool, default: true}
formula: |
  total = sum(x, axes)
  share = x / size(axes(sizes))
"""
X = np.arange(2 * 3 * 70, dtype=np.float32).reshape(2, 3, 70)
INFOS = {"x": TensorInfo(X.shape, DType.FLOAT32)}
CALL = {"axes": (0,), "sizes": (70,)}


@pytest.fixture(scope="module")
def operator():
    return analyze(parse_spec(SPEC, "totals.yaml"))


@pytest.fixture(scope="module")
def probe(operator, tmp_path_factory):
    with probing(operator, write_operator(operator, tmp_path_factory.mktemp("totals")), BACKENDS[0]) as found:
        yield found


def test_the_hosts_checks_and_the_golden_function_pass(probe):
    findings = [*check_host(probe), check_golden(probe.operator, probe.simulated.directory, probe.soc)]
    assert "host inputs" in [finding.check for finding in findings]
    assert [str(finding) for finding in findings if finding.failed] == []


@pytest.mark.parametrize(
    ("keys", "layout", "has_int32"),
    [
        ("", Layout.MAINLINE, True),
        ("", Layout.STANDALONE, False),
        ("aclnn: auto", Layout.MAINLINE, False),
        ("aclnn: auto\nsocs: [ascend950]", Layout.MAINLINE, True),
    ],
)
def test_only_int64_is_declared_where_cann_8_writes_an_api(tmp_path, keys, layout, has_int32):
    operator, directory = generate(tmp_path, SPEC + keys, layout)
    assert ("DT_INT32" in (directory / "op_host/totals_def.cpp").read_text()) == has_int32
    assert check_directory(directory, operator.spec) == []


def test_a_definition_with_int64_alone_passes_and_one_with_more_is_refused(tmp_path):
    operator, directory = generate(tmp_path, SPEC + "aclnn: auto")
    with probing(operator, directory, BACKENDS[0]) as own:
        findings = [*check_definition(operator.spec, own.simulated.definition, own.soc), *check_host(own)]
    assert [str(finding) for finding in findings if finding.failed] == []
    definition = directory / "op_host/totals_def.cpp"
    definition.write_text(definition.read_text().replace("ge::DT_INT64", "ge::DT_INT64, ge::DT_INT32"))
    assert "CANN 8 writes no API for 'axes'" in str(check_directory(directory))


@pytest.mark.parametrize(
    ("axes", "noop", "reduced"),
    [([-1], True, -1), ([2, -3], True, (0, 2)), (1, True, 1), ([], True, ()), ([], False, None)],
)
def test_the_values_of_the_tensors_decide(probe, axes, noop, reduced):
    inputs = {"x": X, "axes": np.array(axes, np.int64), "sizes": np.array([3, 70], np.int64)}
    outputs = probe.simulated.run(inputs, {"noop": noop}).outputs
    np.testing.assert_array_equal(outputs["total"], X.sum(reduced), strict=True)
    np.testing.assert_allclose(outputs["share"], X / 210, rtol=1e-6)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"axes": (3,)}, "axes names axis 3, which is out of range"),
        ({"axes": (2**32,)}, "axes names axis 4294967296, which is out of range"),
        ({"axes": (0, -3)}, "twice"),
        ({"axes": np.zeros(1, np.float32)}, "axes must be DT_INT32 or DT_INT64, but is DT_FLOAT"),
        ({"sizes": (3, 71)}, r"sizes is \[3, 71\], but must be one or more of the last sizes of \[2, 3, 70\]"),
        ({"sizes": ()}, "sizes has the shape .0., but must hold 1 to 8 values"),
    ],
)
def test_wrong_values_are_refused(probe, values, reason):
    with pytest.raises(Refused, match=reason):
        probe.simulated.infer(INFOS, CALL | values)


@pytest.mark.parametrize(
    ("shape", "count", "keep", "expected"),
    [
        ((5, 1, 7), 1, True, (-1, 1, -1)),
        ((5, 1, 7), 1, False, (-1, -1)),
        ((4, 4, 7), 1, False, (4, -1)),
        ((5, 1, 7), 3, False, ()),
        ((5, 1, 7), 0, False, (5, 1, 7)),
        ((5, 1, 7), -1, True, (-1, 1, -1)),
        ((5, 1, 7), -1, False, (-2,)),
    ],
)
def test_inference_tells_what_it_can_before_it_has_the_values(probe, shape, count, keep, expected):
    unread = {"axes": TensorInfo((count,), DType.INT32), "sizes": TensorInfo((-1,), DType.INT32)}
    total, share = probe.simulated.infer({"x": TensorInfo(shape, DType.FLOAT32), **unread}, {"keep": keep})
    assert (total.shape, share.shape) == (expected, shape)


def test_a_stage_gets_no_values_that_it_has_not_asked_for(operator, tmp_path):
    directory = write_operator(operator, tmp_path)
    host = directory / "op_host"
    definition = host / "totals_def.cpp"
    definition.write_text(definition.read_text().replace(".ValueDepend(OPTIONAL)", ""))
    edit(host / "totals_infershape.cpp", ".InputsDataDependency({2, 3})", "")
    edit(
        host / "arch22/totals_tiling_arch22.cpp",
        "TilingInputsDataDependency({2, 3})",
        "TilingInputsDataDependency({2})",
    )
    with open_operator(directory, BACKENDS[0]) as simulated:
        inputs = INFOS | {"sizes": TensorInfo((1,), DType.INT64)}
        assert simulated.infer(inputs, {"axes": (0,)})[0].shape == (-1, -1)
        outputs = [TensorInfo((3, 70), DType.FLOAT32), INFOS["x"]]
        with pytest.raises(Refused, match="the values of sizes are not on the host"):
            simulated.tile(inputs, {"axes": (0,)}, outputs)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{type: shape}", "{type: shape, optional: true}", "the host reads 'sizes', so it has no 'optional'"),
        ("{type: shape}", "{type: shape, noop_if_empty: true}", "'sizes' is not a list of axes"),
        ("{type: shape}", "{type: sizes}", "'sizes' is not a known type of input"),
        ("{type: shape}", "{type: shape}\n  dim: {type: axis}", "the host reads at most 2 inputs"),
        ("noop_if_empty: noop", "noop_if_empty: nop", "'nop', not a bool attr"),
        ("x: {}", "x: {list: true}", "the host cannot read 'axes' beside lists"),
        ("share: {}", "share: {dtype_of: axes}", "so no port follows its dtype"),
        ("share: {}", "share: {}, axes: {}", "is already the name of the output"),
        (
            "formula",
            "aclnn: {parameters: [x, aclDataType dtype], promote: true}\nformula",
            "both choose the main dtype",
        ),
        ("axes(sizes)", "sizes", "'sizes' holds sizes, not axes"),
        ("x / size", "sizes / size", "'sizes' is a shape"),
        ("sum(x, axes)", "sum_to(x, axes)", "the host reads 'axes', so sum_to cannot take it"),
    ],
)
def test_mistakes_in_the_spec_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        analyze(parse_spec(SPEC.replace(old, new), "totals.yaml"))
