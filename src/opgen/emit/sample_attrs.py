"""Attr values to test with, chosen from the spec and the formula."""

from collections.abc import Iterator
from math import inf, isfinite, nan
from typing import Any

import numpy as np

from opgen.emit import samples
from opgen.language import operations
from opgen.language.graph import reachable
from opgen.language.types import ValueType
from opgen.oracle.reference import Call
from opgen.space import shapes
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs
from opgen.spec.model import Attr, AttrScalar, AttrType, AttrValue, Signature

# 1.702 shows a float that is kept in an integer or in 16 bits; 70000 is infinite in float16.
_ODD_VALUES: dict[AttrType, tuple[AttrScalar, ...]] = {
    AttrType.FLOAT: (1.702, -0.3, 0.0, 70000.0, inf, nan),
    AttrType.INT: (3, -2, 0, 300, 2**24 + 1, -(2**32) - 5),
    AttrType.BOOL: (False, True),
    AttrType.STRING: ("other",),
    AttrType.DTYPE: (),
}
_VARIANT_SEARCH = 200


def odd_attrs(operator: Operator) -> Iterator[dict[str, AttrValue]]:
    """The usual attrs with one changed at a time, then with all changed. Axes are left to the shape cases."""
    usual = samples.sample_attrs(operator)
    changed: dict[str, AttrValue] = {}
    for attr in operator.spec.attrs:
        for value in _candidates(operator, attr):
            if value != usual[attr.name]:
                changed.setdefault(attr.name, value)
                yield usual | {attr.name: value}
    if len(changed) > 1:
        yield usual | changed


def variant_attrs(operator: Operator, signature: Signature) -> Iterator[dict[str, AttrValue]]:
    """The usual attrs, then attrs for each other outcome of the formula's branches on attrs that a search finds."""
    usual = signature.applied_to(samples.sample_attrs(operator))
    options = {attr.name: [usual[attr.name], *_candidates(operator, attr)] for attr in operator.spec.attrs}
    rng = np.random.default_rng(0)
    drawn = (
        {name: values[rng.integers(len(values))] for name, values in options.items()} for _ in range(_VARIANT_SEARCH)
    )
    seen: set[tuple[bool, ...]] = set()
    for attrs in map(signature.applied_to, (usual, *odd_attrs(operator), *drawn)):
        call = _call_for_host_terms(operator, signature, attrs)
        values = call.evaluate_host_terms()
        tests = [node.args[0] for node in call.graph.nodes if node.op == "where" and node.args[0] in values]
        tests += [node for node in values if call.types[node] is ValueType.BOOL]
        outcome = (*(bool(values[node]) for node in tests), call.shapes.interleaves)
        if outcome not in seen:
            seen.add(outcome)
            yield attrs
        if len(seen) == 2 ** (len(set(tests)) + bool(operator.graph.interleaved)):
            return


def formula_numbers(operator: Operator, signature: Signature, attrs: Attrs) -> list[int | float]:
    """The values of the terms without a tensor: first what the formula compares with."""
    call = _call_for_host_terms(operator, signature, attrs)
    values = {node: value.item() for node, value in call.evaluate_host_terms().items() if value.dtype.kind in "if"}
    branches = [node for node in call.graph.nodes if node.op in operations.COMPARISONS | {"min", "max"}]
    limits = [values[arg] for node in branches for arg in node.args if arg in values]
    return [value for value in (*limits, *values.values()) if isfinite(value)]


def _candidates(operator: Operator, attr: Attr) -> list[AttrValue]:
    if attr.type in (AttrType.AXIS, AttrType.AXES, AttrType.SHAPE) or attr in operator.spec.typing_attrs:
        return []
    if attr.is_sequence:
        usual: Any = samples.sample_attrs(operator)[attr.name]
        entries = [entry for entry in _scalar_candidates(operator, attr) if not isinstance(entry, str)]
        return [(*usual[:at], entry, *usual[at + 1 :]) for entry in entries for at in range(len(usual))]
    return [*_scalar_candidates(operator, attr)]


def _scalar_candidates(operator: Operator, attr: Attr) -> list[AttrScalar]:
    found: list[AttrScalar] = [
        *attr.choices,
        *_ODD_VALUES[attr.type],
        *(end for end in (attr.minimum, attr.maximum) if end is not None),
    ]
    interleaved = operator.graph.interleaved
    for node in (*operator.graph.nodes, *reachable([interleaved] if interleaved else [])):
        named = any((term.value[0] if term.op == "entry" else term.value) == attr.name for term in node.args)
        if named and node.op in operations.COMPARISONS:
            found += [arg.value for arg in node.args if arg.op == "const"]
    if attr.type is AttrType.FLOAT:
        found = [float(value) for value in found]
    elif attr.type is AttrType.INT:
        found = [int(value) for value in found if isfinite(float(value)) and abs(int(value)) < 2**63]
    elif attr.type is AttrType.BOOL:
        found = [bool(value) for value in found]
    accepted = (value for value in dict.fromkeys(found) if samples.accepts(attr, value))
    return [value for value in accepted if samples.suits_runs(operator, attr, value)]


def _call_for_host_terms(operator: Operator, signature: Signature, attrs: Attrs) -> Call:
    sizes = shapes.input_shapes(operator, samples.small_shape(operator, attrs), attrs)
    return Call(operator, signature, {name: np.zeros(shape) for name, shape in sizes.items()}, attrs)
