"""Checks of inference and tiling with no tensors at hand: unknown sizes, refusals, and tensors too large to hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import prod

from opgen.check.cases import input_infos, signature_label
from opgen.check.probe import FlatTiling, Probe
from opgen.check.report import Finding, Status, counted
from opgen.dtypes import DType
from opgen.emit import samples
from opgen.sim import Platform, Refused, SimulatorFault, TensorInfo, Tiling
from opgen.space import shapes
from opgen.space.operator import Pattern
from opgen.space.shapes import Attrs, Shape
from opgen.spec.model import AttrValue, ShapeRule

UNKNOWN, UNKNOWN_RANK = -1, (-2,)
HUGE_SIZES = (2**31 + 1, 2**32 + 16)

Trial = tuple[str, Callable[[], str | None]]
"""A case's label, and a function that returns what is wrong."""


def check_host(probe: Probe) -> Iterator[Finding]:
    yield from run_trials(probe, "inference", _inference_trials(probe))
    yield from run_trials(probe, "refusals", _refusal_trials(probe))
    if probe.has_shape:
        yield from run_trials(probe, "tiling", _tiling_trials(probe))


def run_trials(probe: Probe, check: str, trials: Iterable[Trial]) -> Iterator[Finding]:
    passed = Finding(check, Status.PASSED, soc=probe.soc, dtype=signature_label(probe.signature))
    problems = []
    for label, trial in trials:
        try:
            problem = trial()
        except Refused as error:
            problem = f"a valid call is refused: {error}"
        except SimulatorFault as error:
            problem = str(error)
        problems.append(problem)
        if problem:
            yield replace(passed, status=Status.FAILED, detail=problem, case=label)
    if not any(problems):
        yield replace(passed, detail=counted(len(problems), "case"))


def _inference_trials(probe: Probe) -> Iterator[Trial]:
    operator, attrs = probe.operator, probe.usual_attrs
    common = samples.small_shape(operator)

    def trial(inputs: Mapping[str, Shape], expected: Mapping[str, Shape], may_be_unknown: bool = False) -> Trial:
        label = ", ".join(f"{name} {list(shape)}" for name, shape in inputs.items())
        return label, partial(_wrong_inference, probe, inputs, expected, may_be_unknown)

    known, result = shapes.input_shapes(operator, common, attrs), shapes.output_shapes(operator, common, attrs)
    yield trial(known, result)
    if not probe.has_shape:
        return
    for partly in (*(shapes.resized(common, index, UNKNOWN) for index in (0, len(common) - 1)), (-1,) * len(common)):
        yield trial(shapes.input_shapes(operator, partly, attrs), shapes.output_shapes(operator, partly, attrs))
    yield trial(dict.fromkeys(known, UNKNOWN_RANK), dict.fromkeys(result, UNKNOWN_RANK))
    for name, shape in known.items():
        yield trial(known | {name: UNKNOWN_RANK}, result, may_be_unknown=True)
        yield trial(known | {name: (UNKNOWN,) * len(shape)}, result, may_be_unknown=True)
    # Beside sizes of 1, an unknown size stays unknown.
    free = [port.name for port in operator.spec.inputs if port.shape is ShapeRule.BROADCAST]
    if len(free) > 1 and operator.pattern is Pattern.BROADCAST and not any(map(operator.spec.is_in_place, free)):
        ones = dict.fromkeys(free, (1,) * len(common))
        for name in free:
            yield trial(known | ones | {name: (UNKNOWN,) * len(common)}, result, may_be_unknown=True)


def _wrong_inference(
    probe: Probe, inputs: Mapping[str, Shape], expected: Mapping[str, Shape], may_be_unknown: bool
) -> str | None:
    found = probe.simulated.infer(input_infos(probe.operator.spec, probe.signature, inputs), probe.usual_attrs)
    for info, (name, shape), dtype in zip(found, expected.items(), probe.signature.outputs, strict=True):
        agrees = info.shape == shape or (may_be_unknown and _could_be(info.shape, shape))
        if not agrees or info.dtype is not dtype:
            return f"{name} is inferred as {info.dtype} {list(info.shape)}, expected {dtype} {list(shape)}"
    return None


def _could_be(inferred: Shape, shape: Shape) -> bool:
    if len(inferred) != len(shape) or inferred == UNKNOWN_RANK:
        return inferred == UNKNOWN_RANK
    return all(size in (UNKNOWN, actual) for size, actual in zip(inferred, shape, strict=True))


@dataclass(frozen=True)
class _Ports:
    inputs: Mapping[str, TensorInfo]
    outputs: Mapping[str, TensorInfo]
    attrs: Attrs


def _refusal_trials(probe: Probe) -> Iterator[Trial]:
    """Calls that break one constraint each. Graph mode bypasses aclnn, so inference and tiling both have to refuse."""
    operator, spec, signature = probe.operator, probe.operator.spec, probe.signature

    def ports(call: samples.Call) -> _Ports:
        typed = zip(call.outputs.items(), signature.outputs, strict=True)
        outputs = {name: TensorInfo(shape, dtype) for (name, shape), dtype in typed}
        return _Ports(input_infos(spec, signature, call.inputs), outputs, call.attrs)

    good = ports(samples.sample_call(operator))
    refusals = (*samples.refused_shapes(operator), *samples.refused_attrs(operator))
    wrong = {refusal.label: ports(refusal.call) for refusal in refusals}
    accepted = {other.inputs for other in spec.signatures}
    for index, (name, info) in enumerate(good.inputs.items()):
        # A dtype that the operator takes elsewhere comes first: only a check across the ports refuses it.
        for dtype in (*spec.dtypes, *DType):
            if (*signature.inputs[:index], dtype, *signature.inputs[index + 1 :]) not in accepted:
                wrong[f"{name} in {dtype}"] = replace(good, inputs={**good.inputs, name: replace(info, dtype=dtype)})
                break
    for label, call in wrong.items():
        yield label, partial(_not_refused, "inference", partial(probe.simulated.infer, call.inputs, call.attrs))
        yield label, partial(_tiling_accepts, probe, call)

    accepted = {other.outputs for other in spec.signatures if other.inputs == signature.inputs}
    for index, (name, info) in enumerate(good.outputs.items()):
        changed = {f"{name} with one more dimension": replace(info, shape=(2, *info.shape))}
        for dtype in (*spec.dtypes, *DType):
            if (*signature.outputs[:index], dtype, *signature.outputs[index + 1 :]) not in accepted:
                changed[f"{name} in {dtype}"] = replace(info, dtype=dtype)
                break
        for label, output in changed.items():
            yield label, partial(_tiling_accepts, probe, replace(good, outputs={**good.outputs, name: output}))


def _tiling_accepts(probe: Probe, call: _Ports) -> str | None:
    return _not_refused("the tiling", partial(probe.simulated.tile, call.inputs, call.attrs, outputs=call.outputs))


def _not_refused(stage: str, call: Callable[[], object]) -> str | None:
    try:
        call()
    except Refused:
        return None
    return f"{stage} accepts this call, and should refuse it"


def _tiling_trials(probe: Probe) -> Iterator[Trial]:
    yield "platform from the compile info", partial(_fallback_differs, probe)
    for size in HUGE_SIZES:
        yield f"{size} elements", partial(_does_not_cover, probe, size)
    if probe.operator.spec.attrs:
        yield "attrs that are null", partial(_null_attrs_differ, probe)


def _fallback_differs(probe: Probe) -> str | None:
    platform = Platform(probe.soc.cores - 5, probe.soc.ub_bytes - 4096)
    direct, fallback = (
        probe.tile(probe.flat("", 1 << 24, platform=replace(platform, from_compile_info=flag)))
        for flag in (False, True)
    )
    return None if direct == fallback else "the tiling differs from the one made with the platform at hand"


def _does_not_cover(probe: Probe, size: int) -> str | None:
    case = probe.flat("", size)
    size = prod(shapes.common_shape(probe.operator, case.shapes, case.attrs))  # whole rows, if there is an axis
    tiling = probe.tile(case)
    if not 1 <= tiling.cores <= probe.soc.cores:
        return f"the tiling asks for {tiling.cores} of {probe.soc.cores} cores"
    if probe.tile_length(None) is None:
        return None
    flat = FlatTiling.read(tiling)
    if flat.total != size or not flat.share * (tiling.cores - 1) < size <= flat.share * tiling.cores:
        return f"{tiling.cores} shares of {flat.share} elements, {flat.total} in all, do not cover the tensor"
    return None


def _null_attrs_differ(probe: Probe) -> str | None:
    """CANN may give a null pointer for an attr that the caller left out."""
    required = {attr.name for attr in probe.operator.spec.attrs if attr.default is None}
    case = probe.flat("", 1000)
    given = {name: value for name, value in case.attrs.items() if name in required}
    inputs = input_infos(probe.operator.spec, probe.signature, case.shapes)

    def outcome(attrs: Mapping[str, AttrValue | None]) -> Tiling | None:
        try:
            return probe.simulated.tile(inputs, attrs)
        except Refused:
            return None

    if outcome(dict.fromkeys(case.attrs) | given) not in (outcome(given), None):
        return "the tiling differs from the one made with the definition's defaults"
    if any(outcome({**case.attrs, name: None}) for name in required):
        return "the tiling accepts a call without a required attr"
    return None
