"""Seeded formulas made of the pieces that the rewrites look for, so that rewrites meet each other."""

import os
import random

import numpy as np
import pytest
from support.formulas import operator_for
from support.functions import float32_inputs
from support.interpreter import Primitives

from opgen.emit.expectation import stated_bounds
from opgen.oracle.reference import Call

SHAPES = (
    *("{0} * {1}", "{0} * {1}", "{0} + {1}", "{0} - {1}", "{0} / {1}", "-{0}", "{0} ** 2", "{0} ** 3"),
    *("2 * {0}", "0.5 * {0}", "{0} * -1", "{0} * k", "{0} / 3", "{0} / 4", "1 - {0}", "1 + {0}", "{0} - 1"),
    *("sigmoid({0})", "sigmoid({0})", "sigmoid(-{0})", "tanh({0})", "exp({0})", "erf({0})", "softplus({0})"),
    *("log({0})", "{0} + 0.1 * {0} ** 3", "{0} * sigmoid({1})", "{0} / (1 + exp({1}))", "where({0} > 1, 1, {1})"),
)
SPECIAL = np.array([0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 1e-45, 1e-38, 3e38, -3e38, 88, -88, -100], np.float32)
ORDINARY = float32_inputs(2**10)
INPUTS = {
    "x": np.concatenate([np.repeat(SPECIAL, SPECIAL.size), ORDINARY]),
    "a": np.concatenate([np.tile(SPECIAL, SPECIAL.size), np.random.default_rng(1).permutation(ORDINARY)]),
}


def random_formula(seed: int) -> str:
    rng = random.Random(seed)
    names, lines = ["a", "x"], []
    for number in range(rng.randint(3, 7)):
        operands = rng.sample([names[-1], rng.choice(names)], 2)
        shape = rng.choice(SHAPES)
        lines.append(f"v{number} = " + shape.format(*(operands if "{1}" in shape else names[-1:])))
        names.append(f"v{number}")
    return "; ".join([*lines, f"y = {names[-1]}"])


@pytest.mark.parametrize("fused", [False, True])
def test_rewritten_formulas_stay_within_their_bounds(fused):
    wrong = {}
    for seed in range(int(os.getenv("OPGEN_RANDOM_SEEDS", "300"))):
        formula = random_formula(seed)
        operator = operator_for(formula, "float32", ["x", "a"], attrs={"k": {"type": "float", "default": 1.7}})
        allowed = stated_bounds(Call(operator, operator.spec.signatures[0], INPUTS, {}))["y"]
        found = Primitives(operator, fused).run(INPUTS)
        for at in np.flatnonzero(~allowed.admits(found))[:1]:
            ends = allowed.interval.low[at], allowed.interval.high[at]
            wrong[formula] = f"{found[at]} at {INPUTS['x'][at]}, {INPUTS['a'][at]} is not in {ends[0]} to {ends[1]}"
    assert not wrong, "\n".join(f"{formula}: {problem}" for formula, problem in wrong.items())
