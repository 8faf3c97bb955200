"""The `if constexpr` chains that pick a body."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from opgen.identifiers import Identifiers, stem
from opgen.kernel.dispatch import branches, chain

CASES = list(product(["a0", "a1", "a2"], ["b0", "b1"], ["v0", "v1", "v2"]))


def holds(condition: str, case: tuple[str, ...]) -> bool:
    tests = {test: test in case for each in CASES for test in each}
    return not condition or eval(condition.replace("&&", "and").replace("||", "or"), tests)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["", "p", "q", "r"]), min_size=len(CASES), max_size=len(CASES)))
def test_each_case_reaches_its_own_code_first(codes):
    code_by_case = dict(zip(CASES, codes, strict=True))
    found = branches(code_by_case)
    for case, code in code_by_case.items():
        assert next(each for each, branch in found.items() if holds(branch.condition, case)) == code


def test_a_parameter_that_does_not_matter_is_not_tested():
    lines = chain({case: ("rare();",) if case[2] == "v1" else ("usual();",) for case in CASES})
    assert lines == ["if constexpr (v1) {", "rare();", "} else {", "usual();", "}"]


def test_code_that_all_share_needs_no_branch():
    assert chain(dict.fromkeys(CASES, ("same();",))) == ["same();"]


def test_names_that_become_equal_in_cpp_stay_apart():
    names = Identifiers(["aBReg"])
    given_names = [names.name(name, f"{stem(name)}Reg") for name in ("a_b", "aB", "和", "_", "_1", "a_b")]
    assert given_names == ["aBReg2", "aBReg3", "valueReg", "valueReg2", "value1Reg", "aBReg2"]
