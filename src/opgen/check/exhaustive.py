"""Sweeps every 16-bit input, and measures the error against the formula's true value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from opgen.check import standards, values
from opgen.check.cases import Case, input_dtypes, make_inputs
from opgen.check.compare import describe_place, first_mismatch
from opgen.check.probe import Probe
from opgen.check.report import Finding, Status
from opgen.dtypes import DType
from opgen.emit.expectation import stable_form, stated_bounds
from opgen.emit.sample_attrs import variant_attrs
from opgen.oracle import arithmetic
from opgen.oracle.accuracy import largest, ulp
from opgen.oracle.arithmetic import Array
from opgen.oracle.precise import evaluate_precisely
from opgen.oracle.reference import Call, Tensors, evaluate
from opgen.sim import Refused, SimulatorFault
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs
from opgen.spec.model import Signature

SWEEP_SIZE = 65536


@dataclass(frozen=True)
class Precision:
    """How close one float output is to the formula's true value.

    `ulps` is the worst error over finite inputs and results, at `place` in the flattened output. `flushed` elements
    are left out of it because they follow from the flush rule. The standards' verdicts leave out nothing.
    """

    ulps: float
    place: int
    flushed: int
    official: bool
    bench: bool


def measure(
    operator: Operator, signature: Signature, inputs: Tensors, attrs: Attrs, outputs: Tensors
) -> dict[str, Precision]:
    call = Call(operator, signature, inputs, attrs)
    # The same true value, from a form that needs no more than float64's range.
    stable = stable_form(operator, signature)
    goldens = evaluate_precisely(stable, signature, inputs, attrs)
    plain = evaluate(stable, signature, inputs, attrs)
    with_flush, without_flush = stated_bounds(call), stated_bounds(call, flushes=False)
    measured = {}
    for name, dtype in call.output_dtypes.items():
        if not dtype.is_float or dtype.is_float8 or not outputs[name].size:
            continue
        with np.errstate(all="ignore"):
            actual, golden = arithmetic.load(outputs[name], dtype), goldens[name]
            flushed = with_flush[name].admits(actual) & ~without_flush[name].admits(actual)
            errors = np.where(flushed | ~_has_finite_inputs(call, name), 0, _ulps(actual, golden, dtype))
            official = standards.meets_official_standard(actual, golden, dtype)
            bench = standards.meets_bench_standard(actual, golden, plain[name], dtype)
        measured[name] = Precision(float(errors.max()), int(errors.argmax()), int(flushed.sum()), official, bench)
    return measured


def _ulps(actual: Array, golden: Array, dtype: DType) -> Array:
    """Beyond the dtype's range everything counts as the next value after the largest, as in rounding."""
    beyond = 2.0 ** np.frexp(largest(dtype))[1].item()
    found, exact = (np.clip(value.astype(np.float64), -beyond, beyond) for value in (actual, golden))
    errors = np.abs(found - exact) / ulp(exact, dtype)
    return np.where(np.isfinite(golden), np.where(np.isnan(errors), np.inf, errors), 0)


def _has_finite_inputs(call: Call, output: str) -> Array:
    finite = np.asarray(True)
    for tensor in call.inputs.values():
        if tensor.shape == call.output_shapes[output]:
            finite = finite & np.isfinite(tensor.astype(np.float32))
    return finite


def sweeps(probe: Probe) -> Iterator[tuple[Case, Mapping[str, Array]]]:
    """For each variant, every value of each input in turn, beside ordinary values of the others."""
    operator, signature = probe.operator, probe.signature
    for attrs in variant_attrs(operator, signature):
        for name, dtype in input_dtypes(operator.spec, signature).items():
            label = f"every {name}" if dtype.size <= 2 else f"{name} at every exponent"
            case = probe.flat(label, SWEEP_SIZE, attrs)
            inputs = make_inputs(operator, signature, case)
            if inputs[name].size >= SWEEP_SIZE:
                yield case, inputs | {name: np.resize(_swept_values(dtype), inputs[name].shape)}


def _swept_values(dtype: DType) -> Array:
    """A wider dtype gets every value of its leading 16 bits, with the rest random."""
    if dtype.size <= 2:
        return values.every_value(dtype)
    bits = values.random_bits(np.random.default_rng(0), dtype, (SWEEP_SIZE,)).view(f"u{dtype.size}")
    leading = np.arange(SWEEP_SIZE, dtype=bits.dtype) << (8 * dtype.size - 16)
    return np.asarray((leading | (bits >> 16)).view(dtype.numpy))


def check_exhaustively(probe: Probe) -> Iterator[Finding]:
    """A sweep fails outside opgen's own bounds. The ulps and the standards' verdicts are for information."""
    operator, signature = probe.operator, probe.signature
    for case, inputs in sweeps(probe):
        finding = probe.finding("exhaustive", Status.FAILED, case=str(case), notable=True)
        try:
            outputs = probe.simulated.run(inputs, case.attrs).outputs
        except (Refused, SimulatorFault) as error:
            yield replace(finding, detail=str(error))
            return
        if problem := first_mismatch(operator, signature, inputs, case.attrs, outputs):
            yield replace(finding, detail=problem)
            continue
        call = Call(operator, signature, inputs, case.attrs)
        measured = measure(operator, signature, inputs, case.attrs, outputs)
        details = [_describe(call, name, precision) for name, precision in measured.items()]
        yield replace(finding, status=Status.PASSED, detail="; ".join(details))


def _describe(call: Call, name: str, precision: Precision) -> str:
    place = describe_place(call, name, precision.place) if precision.ulps else ""
    parts = [f"{name} is within {precision.ulps:.3g} ulp" + (f" (worst for {place})" if place else "")]
    if precision.flushed:
        parts.append(f"{precision.flushed} flushed")
    for standard, is_met in (("official", precision.official), ("cann-bench", precision.bench)):
        parts.append(f"{standard} standard {'met' if is_met else 'not met'}")
    return ", ".join(parts)
