"""Formulas: parsed into a graph, typed, and matched to a kernel pattern."""

from opgen.language.parser import parse_formula
from opgen.space.operator import Operator
from opgen.space.patterns import infer_pattern
from opgen.spec.model import OpSpec


def analyze(spec: OpSpec) -> Operator:
    """Raises InputError with every mistake in the formula."""
    return infer_pattern(spec, parse_formula(spec))
