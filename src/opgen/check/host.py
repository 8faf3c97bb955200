"""Checks of inference and tiling with no tensors at hand: unknown sizes, refusals, and tensors too large to hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile
from math import prod
from typing import Any, cast

import numpy as np

from opgen.check.cases import folds, has_too_many_positions, input_infos
from opgen.check.probe import FlatTiling, Probe
from opgen.check.report import Finding, Status, counted
from opgen.dtypes import DType
from opgen.emit import samples
from opgen.emit.refusals import refused_attrs, refused_shapes
from opgen.emit.samples import UNKNOWN_RANK, UNKNOWN_SIZE, Call
from opgen.emit.unit_tests.cases import form_cases
from opgen.language.operations import MAX_POSITIONS
from opgen.sim import Platform, Refused, SimulatorFault, TensorInfo, Tiling
from opgen.space import shapes
from opgen.space.shapes import Attrs, CallShapes, Shape
from opgen.spec.model import MAX_RANK, AttrValue, ShapeRule

HUGE_SIZES = (2**31 + 1, 2**32 + 16)
_PAST_ROOT = 2**32 + 1

Trial = tuple[str, Callable[[], str | None]]
"""A case's label, and a function that returns what is wrong."""


def check_host(probe: Probe) -> Iterator[Finding]:
    yield from run_trials(probe, "inference", _inference_trials(probe))
    yield from run_trials(probe, "refusals", _refusal_trials(probe))
    if probe.operator.spec.host_inputs:
        yield from run_trials(probe, "host inputs", _host_input_trials(probe))
    yield from islice(_vague_refusals(probe), 1)
    if probe.has_shape:
        yield from run_trials(probe, "tiling", _tiling_trials(probe))


def run_trials(probe: Probe, check: str, trials: Iterable[Trial]) -> Iterator[Finding]:
    passed = probe.finding(check, Status.PASSED)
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
    operator, common = probe.operator, samples.small_shape(probe.operator)
    known = samples.sample_call(operator)

    def trial(call: Call, may_be_unknown: bool = False) -> Trial:
        label = ", ".join(f"{name} {list(shape)}" for name, shape in call.inputs.items())
        changed = (name for name, value in call.attrs.items() if repr(value) != repr(known.attrs[name]))
        label += "".join(f", {name}={call.attrs[name]}" for name in changed)
        return label, partial(_wrong_inference, probe, call, may_be_unknown)

    def vaguer(inputs: Mapping[str, Shape], call: Call = known) -> Trial:
        return trial(replace(call, inputs={**call.inputs, **inputs}), may_be_unknown=True)

    yield trial(known)
    if not probe.has_shape:
        return
    partly = (shapes.resized(common, index, UNKNOWN_SIZE) for index in (0, len(common) - 1))
    for sizes in (*partly, (UNKNOWN_SIZE,) * len(common), UNKNOWN_RANK):
        yield trial(samples.unknown_call(operator, sizes))
    forms = [case.call for case in form_cases(operator) if not case.label.startswith("Long")]
    forms = [call for call in forms if samples.has_dtypes(operator.spec, probe.signature, call.inputs)]
    yield from map(trial, forms)
    for call in (known, *forms):
        for name, shape in call.inputs.items():
            yield vaguer({name: UNKNOWN_RANK}, call)
            yield vaguer({name: (UNKNOWN_SIZE,) * len(shape)}, call)
    sample = CallShapes.of(operator, known.inputs, known.attrs)
    for name, access in operator.inputs.items():
        if access.rule is ShapeRule.REDUCED and sample.rank - 1 in sample.indices(access.axes):
            inputs = {**known.inputs, name: (*known.inputs[name], 1)[:MAX_RANK]}
            yield trial(replace(known, inputs=inputs, outputs=CallShapes.of(operator, inputs, known.attrs).outputs))
    # Beside sizes of 1, an unknown size stays unknown.
    free = [name for name, access in operator.inputs.items() if access.rule is ShapeRule.BROADCAST]
    if len(free) > 1 and not folds(operator):
        ones = dict.fromkeys(free, (1,) * len(common))
        yield from (vaguer(ones | {name: (UNKNOWN_SIZE,) * len(common)}) for name in free)


def _wrong_inference(
    probe: Probe, call: Call, may_be_unknown: bool, unread: Mapping[str, TensorInfo] | None = None
) -> str | None:
    ports = _ports(probe, call)
    without = [port.name for port in probe.operator.spec.outputs if port.name not in call.outputs]
    found = probe.simulated.infer({**ports.inputs, **(unread or {})}, ports.attrs, without)
    for info, (name, expected) in zip(found, ports.outputs.items(), strict=True):
        agrees = info.shape == expected.shape or (may_be_unknown and _could_be(info.shape, expected.shape))
        if not agrees or info.dtype is not expected.dtype:
            shown = (f"{each.dtype} {list(each.shape)}" for each in (info, expected))
            return f"{name} is inferred as {', expected '.join(shown)}"
    return None


def _could_be(inferred: Shape, shape: Shape) -> bool:
    if len(inferred) != len(shape) or inferred == UNKNOWN_RANK:
        return inferred == UNKNOWN_RANK
    return all(size in (UNKNOWN_SIZE, actual) for size, actual in zip(inferred, shape, strict=True))


@dataclass(frozen=True)
class _Ports:
    inputs: Mapping[str, TensorInfo]
    outputs: Mapping[str, TensorInfo]
    attrs: Attrs


def _ports(probe: Probe, call: Call) -> _Ports:
    spec = probe.operator.spec
    dtypes = {port.name: dtype for port, dtype in zip(spec.outputs, probe.signature.outputs, strict=True)}
    outputs = {name: TensorInfo(shape, dtypes[name]) for name, shape in call.outputs.items()}
    return _Ports(input_infos(spec, probe.signature, call.inputs), outputs, probe.signature.applied_to(call.attrs))


def _refusal_trials(probe: Probe) -> Iterator[Trial]:
    """Calls that break one constraint each. Graph mode bypasses aclnn, so inference and tiling both have to refuse."""
    operator, spec, signature = probe.operator, probe.operator.spec, probe.signature
    ports = partial(_ports, probe)
    good = ports(samples.sample_call(operator))
    refusals = (*refused_shapes(operator), *refused_attrs(operator))
    wrong = {refusal.label: ports(refusal.call) for refusal in refusals}
    alike = [other for other in spec.signatures if other.attrs == signature.attrs]
    accepted = {other.inputs for other in alike}
    for index, (name, info) in enumerate(good.inputs.items()):
        # A dtype that the operator takes elsewhere comes first: only a check across the ports refuses it.
        for dtype in (*spec.dtypes, *DType):
            if (*signature.inputs[:index], dtype, *signature.inputs[index + 1 :]) not in accepted:
                wrong[f"{name} in {dtype}"] = replace(good, inputs={**good.inputs, name: replace(info, dtype=dtype)})
                break
    for label, call in wrong.items():
        yield label, partial(not_refused, "inference", partial(probe.simulated.infer, call.inputs, call.attrs))
        yield label, partial(_tiling_accepts, probe, call)

    accepted = {other.outputs for other in alike if other.inputs == signature.inputs}
    for index, (name, info) in enumerate(good.outputs.items()):
        changed = {f"{name} with one more dimension": replace(info, shape=(2, *info.shape))}
        for dtype in (*spec.dtypes, *DType):
            if (*signature.outputs[:index], dtype, *signature.outputs[index + 1 :]) not in accepted:
                changed[f"{name} in {dtype}"] = replace(info, dtype=dtype)
                break
        for label, output in changed.items():
            yield label, partial(_tiling_accepts, probe, replace(good, outputs={**good.outputs, name: output}))


def _host_input_trials(probe: Probe) -> Iterator[Trial]:
    """The forms that only a tensor can have, and one whose values graph mode does not know yet."""
    call = samples.sample_call(probe.operator)
    good = _ports(probe, call)
    call = replace(call, attrs=good.attrs)
    for name in (attr.name for attr in probe.operator.spec.host_inputs):
        values = np.array(call.attrs[name], np.int32).reshape(-1)
        for form in (values, *(values.reshape(()) for _ in range(values.size == 1))):
            yield f"{name} as int32 {list(form.shape)}", partial(_form_matters, probe, call, {name: form})
        for wrong in (values.astype(np.float32), values.reshape(1, -1), np.arange(MAX_RANK + 1)):
            label, attrs = f"{name} as {wrong.dtype} {list(wrong.shape)}", {**call.attrs, name: cast(AttrValue, wrong)}
            yield label, partial(not_refused, "inference", partial(probe.simulated.infer, good.inputs, attrs))
            yield label, partial(_tiling_accepts, probe, replace(good, attrs=attrs))
        others = {key: value for key, value in call.attrs.items() if key != name}
        for shape in (values.shape, (UNKNOWN_SIZE,), UNKNOWN_RANK):
            unread, label = {name: TensorInfo(shape, DType.INT32)}, f"{name} {list(shape)} without its values"
            yield label, partial(_wrong_inference, probe, replace(call, attrs=others), True, unread)
        inputs = {**good.inputs, name: TensorInfo(values.shape, DType.INT32)}
        yield f"{name} without its values", partial(_tiling_accepts, probe, _Ports(inputs, good.outputs, others))


def _form_matters(probe: Probe, call: Call, tensors: Mapping[str, Any]) -> str | None:
    inputs, attrs = _ports(probe, call).inputs, {**call.attrs, **tensors}
    if probe.simulated.tile(inputs, attrs) != probe.simulated.tile(inputs, call.attrs):
        return "the tiling differs from the one made with int64 values"
    return _wrong_inference(probe, replace(call, attrs=attrs), False)


def _vague_refusals(probe: Probe) -> Iterator[Finding]:
    """Advice, since a hand-written message is the author's to word."""
    for refusal in refused_shapes(probe.operator):
        if not refusal.misfit:
            continue
        call, shape = _ports(probe, refusal.call), str(list(refusal.call.inputs[refusal.misfit]))
        for stage in (probe.simulated.infer, partial(probe.simulated.tile, outputs=call.outputs)):
            try:
                stage(call.inputs, call.attrs)
            except Refused as error:
                if refusal.misfit not in str(error) or shape not in str(error) or str(error).count("[") < 2:
                    advice = f"a refusal should name {refusal.misfit}, its shape and the one to fit: {error}"
                    yield probe.finding("messages", Status.PASSED, advice, notable=True)
            except SimulatorFault:
                pass  # The refusals check has reported it.


def _tiling_accepts(probe: Probe, call: _Ports) -> str | None:
    return not_refused("the tiling", partial(probe.simulated.tile, call.inputs, call.attrs, outputs=call.outputs))


def not_refused(stage: str, call: Callable[[], object]) -> str | None:
    try:
        call()
    except Refused:
        return None
    return f"{stage} accepts this call, and should refuse it"


def _tiling_trials(probe: Probe) -> Iterator[Trial]:
    yield "platform from the compile info", partial(_fallback_differs, probe)
    for size in HUGE_SIZES:
        yield f"{size} elements", partial(_does_not_cover, probe, size)
    yield "an empty tensor with huge other sizes", partial(_tile_empty_tensors, probe)
    if probe.operator.reduced_axes:
        yield "hardly any UB", partial(_tile_in_tiny_ub, probe)
    if probe.operator.spec.defined_attrs:
        yield "attrs that are null", partial(_null_attrs_differ, probe)


def _tile_in_tiny_ub(probe: Probe) -> None:
    """Tiling may refuse these, but has to end, and without a crash."""
    for layout in ((3, 515, 1), (515, 1, 1), (3, 67, 67)):
        case = probe.along_axis("", *layout)
        with suppress(Refused):
            inputs = input_infos(probe.operator.spec, probe.signature, case.shapes)
            probe.simulated.tile(inputs, case.attrs, platform=Platform(1, 1024))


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
    if has_too_many_positions(probe.operator, case):
        with suppress(Refused):
            probe.tile(case)
            return f"tiling accepts more than {MAX_POSITIONS} positions"
        return None
    tiling = probe.tile(case)
    if not 1 <= tiling.cores <= probe.soc.cores:
        return f"the tiling asks for {tiling.cores} of {probe.soc.cores} cores"
    if probe.tile_length(None) is None:
        return None
    flat = FlatTiling.read(tiling)
    if flat.total != size or not flat.share * (tiling.cores - 1) < size <= flat.share * tiling.cores:
        return f"{tiling.cores} shares of {flat.share} elements, {flat.total} in all, do not cover the tensor"
    return None


def _tile_empty_tensors(probe: Probe) -> None:
    """Their other sizes multiply to more than 63 bits, and the simulator faults on an overflow."""
    for axis in range(3):
        case = probe.shaped("", shapes.resized((_PAST_ROOT,) * 3, axis, 0))
        call = shapes.CallShapes.of(probe.operator, case.shapes, case.attrs)
        rows = (call.reduced(over.result) for over in probe.operator.spreads.over.values())
        # CANN cannot count a shape that overflows before its 0, and a reduction of nothing may have too many results.
        sizes = (prod(takewhile(bool, shape)) for shape in (*case.shapes.values(), *call.outputs.values(), *rows))
        with suppress(Refused) if max(sizes) >= 2**63 else nullcontext():
            probe.tile(case)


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
    if any(outcome({**case.attrs, name: None}) for name in required if not probe.operator.spec.attr(name).is_input):
        return "the tiling accepts a call without a required attr"
    return None
