"""Seeded random specs, generated and run on both backends. OPGEN_RANDOM_SEEDS=100 runs more of each kind."""

import os

import pytest
from support.formulas import operator_from
from support.kernels import BACKENDS, failures, probing, write_operator
from support.random_formulas import Kind, random_spec

SEEDS = {Kind.ELEMENTWISE: 12, Kind.BROADCAST: 4, Kind.SPLIT: 4, Kind.REDUCE: 4}


@pytest.mark.parametrize(
    ("kind", "seed"),
    [(kind, seed) for kind, count in SEEDS.items() for seed in range(int(os.getenv("OPGEN_RANDOM_SEEDS", count)))],
)
def test_random_formula(kind, seed, tmp_path):
    operator = operator_from(random_spec(seed, kind))
    assert (bool(operator.reduced_axes), operator.split is not None) == (kind is Kind.REDUCE, kind is Kind.SPLIT)
    directory = write_operator(operator, tmp_path)
    for soc in BACKENDS:
        with probing(operator, directory, soc) as probe:
            assert failures(probe) == [], operator.spec.source
