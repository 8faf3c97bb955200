"""Runs an operator on the user's own shapes, and compares it with the formula and with the user's function."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from math import isfinite, prod

from opgen.check.cases import Case
from opgen.check.compare import first_mismatch
from opgen.check.probe import Probe
from opgen.check.python.agreement import Difference, Rejected, differences
from opgen.check.python.draws import draws
from opgen.check.python.function import UserFunction
from opgen.check.report import Finding, Status, counted
from opgen.dtypes import USUAL_DTYPES
from opgen.emit import samples
from opgen.emit.sample_attrs import variant_attrs
from opgen.errors import InputError
from opgen.oracle.arithmetic import Array
from opgen.oracle.reference import Call
from opgen.sim import Definition, Refused, SimulatorFault
from opgen.space.shapes import Attrs, Shape, common_shape
from opgen.spec.model import Signature

_ROOM = 4096
"""Elements that hold the formula's thresholds and ranges."""
_LARGE = 1 << 18
_MOST_VARIANTS = 8
MOST_ELEMENTS = 1 << 25
"""Of one input. The formula's bounds take about 150 bytes for each."""


@dataclass(frozen=True)
class OwnCalls:
    """`given` reads the user's shapes and attrs, as the operator's definition types them."""

    given: Callable[[Definition], tuple[Mapping[str, Shape], Attrs]]
    function: UserFunction | None

    def among(self, signatures: Sequence[Signature], definition: Definition) -> list[Signature]:
        """Those that the user's attrs allow."""
        attrs = self.given(definition)[1]
        return [each for each in signatures if each.agrees_with(attrs)]


def check_own_calls(probe: Probe, own: OwnCalls) -> Finding:
    """Raises InputError if the operator or the function does not take the user's call."""
    shapes, attrs = own.given(probe.simulated.definition)
    first = Case("your call", shapes, {**probe.usual_attrs, **attrs})
    if _size(first) > MOST_ELEMENTS:
        message = f"{first} has more than {MOST_ELEMENTS:,} elements in one input, which is too many to compare"
        raise InputError(message, fix="give fewer rows; `opgen bench` takes any size")
    try:
        probe.tile(first)
    except Refused as error:
        raise InputError(
            f"{probe.operator.spec.name} refuses {first}: {error}", fix="correct --shape or --attr"
        ) from None

    def finding(status: Status, detail: str, case: str = "") -> Finding:
        return probe.finding("reference" if own.function else "your shapes", status, detail, case, notable=True)

    worst: Difference | None = None
    compared: set[str] = set()
    count, rejections = 0, list[BaseException]()
    for case in _cases(probe, first, attrs, own.function):
        for label, inputs in _draws(probe, case, is_first=case.attrs is first.attrs):
            described = str(replace(case, label=label))
            try:
                outputs = probe.simulated.run(inputs, case.attrs).outputs
                call = Call(probe.operator, probe.signature, inputs, case.attrs)
                found = differences(call, outputs, own.function, case.attrs) if own.function else {}
            except Rejected as error:
                rejections.append(error.__cause__ or error)
                continue
            except (Refused, SimulatorFault) as error:
                return finding(Status.FAILED, str(error), described)
            count += 1
            compared |= found.keys()
            worst = max([*found.values(), *filter(None, [worst])], key=lambda each: each.severity, default=None)
            if worst and worst.fails:
                return finding(Status.FAILED, worst.text, described)
            if problem := first_mismatch(probe.operator, probe.signature, inputs, case.attrs, outputs):
                return finding(Status.FAILED, f"by the formula, {problem}", described)
        if own.function and rejections and not count:
            is_rare = probe.signature.main.size == 2 or not {*probe.signature.inputs} <= {*USUAL_DTYPES}
            if is_rare and re.search("Half|BFloat16|Float8|UInt", str(rejections[0])):
                return finding(Status.NOT_RUN, f"{own.function.name} does not take this dtype: {rejections[0]}")
            kind = "tensors" if own.function.uses_torch else "arrays, as its file does not import torch"
            fix = f"it is called with the operator's ports and attrs by name, and with {kind}"
            raise own.function.failure(rejections[0], f"on {first}", fix)
    if own.function and not worst:
        raise InputError(f"{own.function.name} returns nothing", own.function.position, "return the outputs")
    left = [port.name for port in probe.operator.spec.outputs if own.function and port.name not in compared]
    details = [counted(count, "call"), *([worst.text] if worst else [])]
    details += [f"the function raises on {counted(len(rejections), 'other call')}"] * bool(rejections)
    return finding(Status.PASSED, "; ".join(details + [f"the function gives no {name}" for name in left]))


def _cases(probe: Probe, first: Case, held: Attrs, function: UserFunction | None) -> Iterator[Case]:
    """The user's call; one of handier size; then other attrs and fewer inputs, if the function takes them."""
    operator = probe.operator
    yield first
    common = common_shape(operator, first.shapes, first.attrs)
    size: int = prod(common)
    if common and size and not _ROOM <= size <= _LARGE:
        handy = replace(first, shapes=_handy(first.shapes, common))
        if handy.shapes != first.shapes and _is_valid(probe, handy):
            yield (first := handy)
    if function is None:
        return
    seen = [first.attrs]
    for attrs in (samples.other_attrs(operator), *islice(variant_attrs(operator, probe.signature), _MOST_VARIANTS)):
        free = {name: value for name, value in attrs.items() if function.takes(name) and name not in held}
        case = replace(first, attrs=probe.signature.applied_to({**first.attrs, **free}))
        is_finite = all(isfinite(value) for value in free.values() if isinstance(value, float))
        if is_finite and case.attrs not in seen and _is_valid(probe, case):
            seen.append(case.attrs)
            yield case
    for port in (port for port in operator.spec.inputs if port.optional and function.takes(port.name)):
        present = {name: shape for name, shape in first.shapes.items() if name != port.name}
        if samples.has_dtypes(operator.spec, probe.signature, present):
            yield replace(first, attrs={**first.attrs}).with_inputs(operator, present)


def _handy(shapes: Mapping[str, Shape], common: Shape) -> dict[str, Shape]:
    """The same call with as many rows as fill `_ROOM`."""
    new = list(common)
    for axis in range(max(len(common) - 1, 1)):
        new[axis] = max(min(new[axis], 2), -(-_ROOM * new[axis] // prod(new)))

    def resized(shape: Shape) -> Shape:
        sizes = zip_longest(shape[::-1], common[::-1][: len(shape)], new[::-1][: len(shape)], fillvalue=1)
        return tuple(size * to // old if size >= old else size for size, old, to in sizes)[::-1]

    return {name: resized(shape) for name, shape in shapes.items()}


def _is_valid(probe: Probe, case: Case) -> bool:
    try:
        probe.tile(case)
    except Refused:
        return False
    return True


def _draws(probe: Probe, case: Case, is_first: bool) -> Iterator[tuple[str, dict[str, Array]]]:
    most = 1 if _size(case) > _LARGE else None if is_first else 2
    return draws(probe.operator, probe.signature, case.shapes, case.attrs, most)


def _size(case: Case) -> int:
    return max((prod(shape) for shape in case.shapes.values()), default=0)
