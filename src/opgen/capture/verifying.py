"""Checks a captured spec against its function on random values, also at other sizes and with other attrs."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from opgen.capture.paths import OTHER_WORD, Paths
from opgen.capture.scalars import attrs_in
from opgen.check.cases import signature_label
from opgen.check.python.agreement import Rejected, differences
from opgen.check.python.draws import draws
from opgen.emit import samples
from opgen.language.graph import reachable
from opgen.oracle.reference import Call
from opgen.space.operator import Operator
from opgen.space.shapes import CallShapes, Shape, common_shape, resized
from opgen.spec.model import MAX_RANK, ROW_RULES, SHAPING_RULES, Attr, AttrType, ShapeRule, Signature

_FEW_ELEMENTS = 4096
_MOST_SIGNATURES = 24
_MIXES = 8
# Even, for a split, and none the product of others.
_OTHER_SIZES = (14, 6, 4, 2, 2, 2, 2, 2)


@dataclass(frozen=True)
class Probe:
    """One call. `changed` names the attr that it alone tries another value of."""

    signature: Signature
    shapes: Mapping[str, Shape]
    attrs: Mapping[str, Any]
    label: str
    changed: str | None = None
    draws: int | None = 3


@dataclass(frozen=True)
class Mismatch:
    probe: Probe
    text: str


class Verification:
    def __init__(self, paths: Paths, operator: Operator) -> None:
        self._function, self._arguments, self._layout = paths.function, paths.arguments, paths.layout
        self._paths, self._operator = paths, operator
        self._rejection: BaseException | None = None
        self.calls = 0
        spec = operator.spec
        attrs = {name: each.example for name, each in paths.arguments.settings.items()}
        attrs |= {
            attr.name: attr.choices[0] for attr in spec.attrs if attr.choices and attrs[attr.name] not in attr.choices
        }
        widest = max(spec.signatures, key=lambda each: [(dtype.is_float, dtype.size) for dtype in each.inputs])
        shapes = {name: paths.arguments.inputs[name].shape for name in operator.inputs}
        self._example = Probe(widest, shapes, attrs, "on the example", draws=None)

    def mismatch(self) -> Mismatch | None:
        """The first call on which they differ."""
        base = self._base()
        for probe in self._probes(base):
            if text := self._compare(probe):
                return Mismatch(probe, text)
            if not self.calls:
                assert self._rejection
                fix = "check the shapes and dtypes in --shape"
                raise self._function.failure(self._rejection, "on random values", fix)
        return None

    def mixes_positions(self) -> bool:
        """Whether lists of two tensors give something else than each tensor does alone."""
        base, function = self._base(), self._function
        tensors = [inputs for _, inputs in draws(self._operator, base.signature, base.shapes, base.attrs, 2, False)][:2]
        pair = [tensors[0], tensors[0] | {name: tensors[1][name] for name in function.lists if name in tensors[1]}]
        alone = zip(*(function.on_lists([each], base.attrs) for each in pair), strict=True)
        try:
            together = function.on_lists(pair, base.attrs)
        except Exception:
            return True
        expected = [each for results in alone for each in results]
        return len(together) != len(expected) or not all(
            map(partial(np.array_equal, equal_nan=True), together, expected)
        )

    def rank_note(self) -> str | None:
        """A spec cannot ask for a rank, and a function may have been written for one."""
        base, rank = self._base(), self._layout.rank
        rules = {name: access.rule for name, access in self._operator.inputs.items()}
        if rank in (0, MAX_RANK) or any(rule in ROW_RULES or rule is ShapeRule.VECTOR for rule in rules.values()):
            return None
        shapes = {
            name: (2, *shape) if rules[name] in SHAPING_RULES and len(shape) == rank else shape
            for name, shape in base.shapes.items()
        }
        if self._compare(replace(base, shapes=shapes, draws=1)):
            return f"the formula is the function's for inputs of rank {rank}, and not for those of rank {rank + 1}"
        return None

    def _base(self) -> Probe:
        """The example, made as small as the function allows."""
        probe, full = self._example, self._layout.shapes[self._layout.frame]
        for axis in range(len(full)):
            if math.prod(probe.shapes[self._layout.frame]) > _FEW_ELEMENTS and full[axis] > 16:
                smaller = self._resized(probe, {axis: 62 if axis == len(full) - 1 else 4})
                probe = smaller if self._runs(smaller) else probe
        return probe

    def _probes(self, base: Probe) -> Iterator[Probe]:
        spec, rank = self._operator.spec, self._layout.rank
        yield base
        base = replace(base, draws=3)
        for signature in islice(spec.signatures, _MOST_SIGNATURES):
            if signature != base.signature:
                yield replace(base, signature=signature, label=f"in {signature_label(signature)}")
        sizes = {axis: _OTHER_SIZES[rank - 1 - axis] for axis in range(rank)}
        others = [self._resized(base, {axis: size + 4}) for axis, size in sizes.items()]
        everywhere = self._resized(base, sizes)
        for probe in (*others, everywhere):
            yield replace(probe, label=f"at other sizes ({_listed(probe.shapes)})")
        roomy = everywhere if self._runs(everywhere) else base
        values = {attr.name: self._values(attr) for attr in spec.attrs}
        for name, value in ((attr, each) for attr in values for each in values[attr]):
            changed = replace(roomy, attrs={**roomy.attrs, name: value}, label=f"with {name}={value}", changed=name)
            yield self._resized(changed, self._cut_sizes(changed))
        optional = [port.name for port in spec.inputs if port.optional]
        for name in optional:
            yield replace(base, shapes=_without(base.shapes, [name]), label=f"without {name}")
        rng = np.random.default_rng(0)
        for _ in range(_MIXES * (len(values) + len(optional) > 1)):
            mix = {name: rng.choice(len(each) + 1) for name, each in values.items()}
            attrs = {name: values[name][index - 1] for name, index in mix.items() if index}
            absent = [name for name in optional if rng.random() < 0.5]
            label = " ".join([f"with {_listed(attrs)}"] * bool(attrs) + [f"without {name}" for name in absent])
            mixed = replace(roomy, shapes=_without(roomy.shapes, absent), attrs={**roomy.attrs, **attrs}, label=label)
            yield self._resized(mixed, self._cut_sizes(mixed))

    def _cut_sizes(self, probe: Probe) -> dict[int, int]:
        axes = (int(runs.cut_axis) % self._layout.rank for runs in self._operator.runs)
        return {axis: probe.shapes[self._layout.frame][axis] for axis in axes}

    def _values(self, attr: Attr) -> list[Any]:
        usual, rank = self._example.attrs[attr.name], self._layout.rank
        found: list[Any]
        if attr.choices or attr.type in (AttrType.STRING, AttrType.BOOL):
            found = [*attr.choices] if attr.choices else [*self._paths.choices.get(attr.name, {OTHER_WORD: None})]
        elif attr.type is AttrType.AXIS:
            found = [*range(-rank, rank)]
        elif attr.type is AttrType.AXES:
            found = [(0,), (-1,), (0, -1)[:rank]]
        elif attr.is_list:
            found = [tuple(_nearby(each)[index % 2] for index, each in enumerate(usual))]
        else:
            tests = [test for test in self._paths.tests if attr.name in attrs_in(test)]
            limits = [node.value for node in reachable(tests) if node.op == "const" and math.isfinite(node.value)]
            found = [*_nearby(usual), *(type(usual)(limit + step) for limit in limits for step in (0, 1, -1))]
        accepted = (value for value in dict.fromkeys(found) if value != usual and samples.accepts(attr, value))
        return [value for value in accepted if samples.suits_runs(self._operator, attr, value)]

    def _resized(self, probe: Probe, sizes: Mapping[int, int]) -> Probe:
        """A module's number that is one of the old sizes follows it."""
        layout, shapes, attrs = self._layout, dict(probe.shapes), dict(probe.attrs)
        for axis, wanted in sizes.items():
            places = [(name, layout.placement(name).index(axis)) for name in layout.sizes(shapes, axis)]
            old = max(shapes[name][index] for name, index in places)
            new = self._in_whole_runs(probe, axis, wanted)
            for name, index in places:
                size = shapes[name][index]
                size = new if size == old else new // 2 if size * 2 == old and axis == layout.split else size
                shapes[name] = (*shapes[name][:index], size, *shapes[name][index + 1 :])
            for name, setting in self._arguments.settings.items():
                follows = {old: new} | ({old // 2: new // 2} if axis == layout.split else {})
                is_kept = name in self._paths.facts.axes or any(name == runs.value[1] for runs in self._operator.runs)
                if not setting.declared and setting.example in follows and not is_kept:
                    attrs[name] = type(setting.example)(follows[setting.example] if old > 2 else setting.example)
        return self._with_runs(replace(probe, shapes=shapes, attrs=attrs))

    def _in_whole_runs(self, probe: Probe, axis: int, size: int) -> int:
        """The function's reshape takes no short block. Twice the number suits the halves of a split too."""
        for runs in (runs for runs in self._operator.runs if int(runs.cut_axis) % self._layout.rank == axis):
            size += -size % (2 * probe.attrs.get(runs.value[1], runs.value[1]))
        return size

    def _with_runs(self, probe: Probe) -> Probe:
        """The inputs that have a value for each run follow the other sizes, and the attrs."""
        call, shapes = CallShapes.of(self._operator, probe.shapes, probe.attrs), dict(probe.shapes)
        for name, index in (label for label in self._layout.per_run if label[0] in shapes):
            shapes[name] = resized(shapes[name], index, call.aligned(name)[self._layout.axis((name, index))])
        return replace(probe, shapes=shapes)

    def _runs(self, probe: Probe) -> bool:
        """On values from 0 to 1, which are in the domain of most functions."""
        _, (_, inputs) = draws(self._operator, probe.signature, probe.shapes, probe.attrs, 2, with_ranges=False)
        try:
            self._function.outputs(self._operator.spec, inputs, probe.attrs)
        except Exception:
            return False
        return True

    def _compare(self, probe: Probe) -> str | None:
        operator = self._operator
        if not samples.has_axes(operator, probe.attrs, len(probe.shapes[self._layout.frame])):
            return None
        common = common_shape(operator, probe.shapes, probe.attrs)
        if samples.with_even_runs(operator, common, probe.attrs) != common:
            return None
        for _, inputs in draws(operator, probe.signature, probe.shapes, probe.attrs, probe.draws, with_ranges=False):
            call = Call(operator, probe.signature, inputs, probe.attrs)
            try:
                found = differences(call, None, self._function, probe.attrs)
            except Rejected as rejection:
                self._rejection = rejection.__cause__
                continue
            self.calls += 1
            for difference in (each for each in found.values() if each.fails):
                return difference.text
        return None


def _nearby(value: float) -> tuple[float, float]:
    """The second is far enough from a small epsilon to show."""
    if isinstance(value, int):
        return value + 1, 2 * value + 3
    return (value * 0.625 or 0.375, value * 0.25 + 0.4375) if math.isfinite(value) else (0.375, 3.5)


def _without(shapes: Mapping[str, Shape], absent: list[str]) -> dict[str, Shape]:
    return {name: shape for name, shape in shapes.items() if name not in absent}


def _listed(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={list(value) if isinstance(value, tuple) else value}" for name, value in values.items())
