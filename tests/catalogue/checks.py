"""Compares a bundled spec with its reference: as a formula, which the oracle computes, or as a kernel."""

from dataclasses import replace
from types import SimpleNamespace

from support.kernels import BACKENDS, failures

from catalogue import comparison, reductions
from catalogue.families import meanings
from catalogue.meaning import Meaning
from catalogue.references import CATALOGUE
from catalogue.sampling import chosen_signatures, for_each_dtype_attr
from opgen.check.cases import port_dtypes
from opgen.check.probe import Probe
from opgen.check.selection import short_cases
from opgen.emit.expectation import stable_form
from opgen.oracle.reference import evaluate
from opgen.sim import open_operator

REFERENCES = CATALOGUE | reductions.REDUCTIONS | meanings()
_SMALL = reductions.Size((3, 5, 7, 11), rank=2)
# Of the 65,536 values that a kernel gets in each operand, the formula gets one row in so many.
_FORMULA_STRIDE = 31


def played_by_the_oracle(operator, signature):
    stable = stable_form(operator, signature)

    def run(inputs, attrs):
        compute = _at_each_position if operator.spec.has_lists else evaluate
        return SimpleNamespace(outputs=compute(stable, signature, inputs, attrs))

    return Probe(operator, SimpleNamespace(run=run), operator.spec.socs[0], signature)


def _at_each_position(operator, signature, inputs, attrs):
    def at(port, index):
        given = inputs[port.name]
        return given[index] if port.is_list else given[index : index + 1] if port.per_tensor else given

    spec = operator.spec
    positions = (
        {port.name: at(port, index) for port in spec.inputs} for index in range(len(inputs[spec.leading_list.name]))
    )
    results = [evaluate(operator, signature, each, attrs) for each in positions]
    return {port.name: [each[port.name] for each in results] for port in spec.outputs}


def formula_problems(operator):
    spec = operator.spec
    chosen = [(soc, each) for soc in BACKENDS for each in chosen_signatures(spec, soc)]
    signatures = dict.fromkeys(each for soc, one in chosen for each in (one, *for_each_dtype_attr(spec, soc, one.main)))
    return [text for each in signatures for text in _differences(played_by_the_oracle(operator, each), _FORMULA_STRIDE)]


def kernel_problems(operator, directory, soc, signatures, with_own_cases=True):
    """With its own cases, the kernel also gets the short pass of `opgen test`."""
    problems = []
    with open_operator(directory, soc) as simulated:
        for signature in signatures:
            probe = Probe(operator, simulated, soc, signature)
            problems += [*(failures(probe, short_cases) if with_own_cases else ()), *_differences(probe, 1)]
    return [f"{soc}: {text}" for text in problems]


def _differences(probe, stride):
    spec = probe.operator.spec
    reference = REFERENCES[spec.name]
    if isinstance(reference, Meaning):
        found = reference.differences(probe)
    elif isinstance(reference, reductions.Reduction):
        dtypes = port_dtypes(spec, probe.signature)
        found = (
            text
            for call, expected in reference.calls(dtypes, _SMALL)
            for text in reductions.differences(probe.simulated.run(call.inputs, call.attrs).outputs, dtypes, expected)
        )
    else:
        found = comparison.differences(probe, replace(reference, stride=stride))
    return [f"{probe.signature.main}: {text}" for text in found]
