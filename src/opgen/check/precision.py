"""TestPrecision: makes a unit test's call with data, and compares the results with the formula."""

from dataclasses import dataclass, replace

import numpy as np

from opgen.check.aclnn_calls import Trial, first_problem
from opgen.check.report import Status, counted
from opgen.dtypes import DType, find_dtype
from opgen.emit import samples
from opgen.emit.aclnn import cases
from opgen.emit.aclnn.dtypes import dtype_category
from opgen.emit.aclnn.interface import Interface, describe_interface
from opgen.emit.aclnn.signature import AttrParameter, Function, Passing
from opgen.errors import CheckError
from opgen.sim import SimulatedOperator, aclnn
from opgen.sim.precision import TooLarge, requested_calls
from opgen.sim.unit_tests import Results
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs
from opgen.spec.model import AttrType, AttrValue, Signature


@dataclass(frozen=True)
class Precision:
    """`operator` is None for a directory without a spec."""

    operator: Operator | None
    simulated: SimulatedOperator
    runtime: aclnn.SimulatedApi

    def judge(self, printed: str) -> tuple[Status, str]:
        """The verdict on all the calls that one test handed over. It is never a pass for values that were not seen."""
        try:
            requested = list(requested_calls(printed))
            calls = [call for call in requested if call]
            if not calls:
                return Status.PASSED, "the call is refused, so it has no values to compare" if requested else ""
            if self.operator is None:
                return Status.NOT_RUN, "its statuses are right, but TestPrecision needs the formula of a spec"
            api = describe_interface(self.operator)
            trials = [_trial(api, call) for call in calls]
            for trial, outcome in zip(trials, self.runtime.run(calls), strict=True):
                if problem := first_problem(self.operator, api, self.simulated, trial, outcome):
                    raise CheckError(problem)
        except TooLarge as error:
            return Status.NOT_RUN, f"its statuses are right, but for TestPrecision {error}"
        except CheckError as error:
            return Status.FAILED, f"TestPrecision: {error}"
        compared = sum(trial.tensors[each.name].view().size for trial in trials for each in trial.case.written)
        return Status.PASSED, f"{counted(compared, 'value')} compared with the formula"

    def applied_to(self, results: Results) -> Results:
        """Fails each test that passed but for its values."""
        verdicts = {name: self.judge(text) for name, text in results.printed.items() if name not in results.failures}
        wrong = {name: detail for name, (status, detail) in verdicts.items() if status is not Status.PASSED}
        return replace(results, failures=results.failures | wrong)


def _trial(api: Interface, call: aclnn.Call) -> Trial:
    function = next((each for each in api.functions if each.name == call.function), None)
    if function is None or len(function.parameters) != len(call.arguments):
        raise CheckError(f"the spec has no formula for {call.function} with these parameters")
    given = list(zip(function.parameters, call.arguments, strict=True))
    tensors = {each.name: value for each, value in given if isinstance(value, aclnn.Tensor)}
    attrs = samples.sample_attrs(api.exposed)
    attrs |= {each.attr.name: _attr(each, value) for each, value in given if isinstance(each, AttrParameter)}
    nulls = frozenset(each.name for each, value in given if value is None)
    passed = {each.attr.name: attrs[each.attr.name] for each in function.attrs}
    codes = [value for each, value in given if each is function.dtype_parameter]
    named = next((dtype for dtype in DType if dtype.names.code in codes), None)
    signature = _signature(api, function, tensors, passed, named)
    case = cases.Case("TestPrecision", function, signature, {}, signature.applied_to(attrs), nulls=nulls)
    return Trial(case, tensors, call)


def _attr(parameter: AttrParameter, argument: aclnn.Argument) -> AttrValue:
    attr = parameter.attr
    if argument is None and attr.default is not None:
        return attr.default
    if isinstance(argument, str):
        return argument
    if parameter.passing is Passing.INDEX:
        return attr.choices[int(np.asarray(argument))]
    read = {AttrType.FLOAT: lambda value: float(np.float32(value)), AttrType.BOOL: bool}.get(attr.type, int)
    values = tuple(map(read, np.ravel(np.asarray(argument))))
    return values if attr.is_sequence else values[0]


def _signature(
    api: Interface, function: Function, tensors: dict[str, aclnn.Tensor], attrs: Attrs, named: DType | None
) -> Signature:
    """The combination of dtypes that the API has to compute this call in. The call may have `named` the main one."""
    dtypes = {name: find_dtype(tensor.storage.dtype.name) for name, tensor in tensors.items()}
    inputs = [each for each in function.inputs if each.name in tensors]
    promoted = [each.name for each in inputs if each.port in (other.port for other in api.promoted)]
    if named:
        dtypes |= dict.fromkeys(promoted, named)
    elif promoted:
        operands = [(dtype, tensors[name].shape != ()) for name in promoted if (dtype := dtypes[name])]
        common = _promote(operands)
        is_lacking = api.falls_back and not {common, *(dtype for dtype, _ in operands)} <= set(api.promoting)
        dtypes |= dict.fromkeys(promoted, DType.FLOAT32 if is_lacking else common)

    def has_inputs(signature: Signature) -> bool:
        pairs = zip(function.inputs, signature.inputs, strict=True)
        return signature.agrees_with(attrs) and all(dtypes.get(each.name, dtype) is dtype for each, dtype in pairs)

    def cast_outputs(signature: Signature) -> int:
        pairs = zip(function.outputs, signature.outputs, strict=True)
        return sum(dtypes.get(each.name, dtype) is not dtype for each, dtype in pairs)

    if found := min(filter(has_inputs, api.exposed.spec.signatures), key=cast_outputs, default=None):
        return found
    given = ", ".join(tensors[each.name].storage.dtype.name for each in inputs)
    raise CheckError(f"the API accepts inputs of {given}, which the spec does not allow")


def _promote(operands: list[tuple[DType, bool]]) -> DType | None:
    """As in PyTorch: the highest category wins, and within it tensors that have dimensions come before 0-d ones."""

    def rank(operand: tuple[DType, bool]) -> tuple[int, bool]:
        return dtype_category(operand[0]), operand[1]

    winners = {dtype for dtype, _ in filter(lambda each: rank(each) == max(map(rank, operands)), operands)}
    if winners >= {DType.FLOAT16, DType.BFLOAT16}:
        return DType.FLOAT32
    return find_dtype(np.result_type(*(dtype.numpy for dtype in winners)).name) if winners else None
