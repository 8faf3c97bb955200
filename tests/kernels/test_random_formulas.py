"""Seeded random specs, generated and run on both backends. OPGEN_RANDOM_SEEDS=100 runs more of each pattern."""

import os

import pytest
from support.formulas import operator_from
from support.kernels import BACKENDS, failures, probing, write_operator
from support.random_formulas import random_spec

from opgen.space.operator import Pattern

SEEDS = {Pattern.ELEMENTWISE: 12, Pattern.BROADCAST: 4, Pattern.SPLIT: 4, Pattern.REDUCE: 4}


@pytest.mark.parametrize(
    ("pattern", "seed"),
    [
        (pattern, seed)
        for pattern, count in SEEDS.items()
        for seed in range(int(os.getenv("OPGEN_RANDOM_SEEDS", count)))
    ],
)
def test_random_formula(pattern, seed, tmp_path):
    operator = operator_from(random_spec(seed, pattern))
    assert operator.pattern is pattern
    directory = write_operator(operator, tmp_path)
    for soc in BACKENDS:
        with probing(operator, directory, soc) as probe:
            assert failures(probe) == [], operator.spec.source
