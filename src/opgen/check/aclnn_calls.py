"""The aclnn calls that `opgen test` makes, with their data, and what each has to do."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from opgen.check.compare import first_mismatch
from opgen.check.values import Random, random_tensor
from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit import samples
from opgen.emit.aclnn import cases
from opgen.emit.aclnn.cases import Case, Status
from opgen.emit.aclnn.interface import Interface, complete_signature
from opgen.emit.aclnn.signature import AttrParameter, ExtraParameter, Function, Parameter, Passing
from opgen.emit.sample_attrs import odd_attrs
from opgen.sim import SimulatedOperator, aclnn
from opgen.sim.types import Array
from opgen.space.operator import Operator
from opgen.spec.model import AttrType, Signature

_MOST_ATTR_CASES = 24
_LONG_AXIS = 4099
_SCALAR_TYPES = {AttrType.FLOAT: np.float64, AttrType.BOOL: np.bool_}
_ENTRY_TYPES = {AttrType.FLOAT: np.float32, AttrType.BOOL: np.bool_}


@dataclass(frozen=True)
class Trial:
    """A case with memory behind its tensors."""

    case: Case
    tensors: dict[str, aclnn.Tensor]
    call: aclnn.Call

    @property
    def label(self) -> str:
        return f"{self.case.function.name} {self.case.label}"


def plan_trials(api: Interface, dtypes: Collection[DType], may_alias: bool, family: Family) -> list[Trial]:
    """Values for each dtype combination, and everything else for the plainest one. No `dtypes` means all.

    With `may_alias`, an output is also given the memory of an input.
    """
    operator, rng = api.exposed, np.random.default_rng(0)
    trials = []
    for function in api.functions:
        offered = cases.signatures_of(operator, api, function, Family.REGISTER)
        signatures = [each for each in offered if each.main in (dtypes or DType)]
        for signature in signatures:
            label = " ".join(map(str, (*dict.fromkeys(signature.inputs), *dict(signature.attrs).values())))
            case = cases.make_case(label, function, signature, samples.sample_call(operator))
            trials.append(_trial(rng, case if operator.spec.is_on(family, signature) else case.refused(label)))
        for signature in [each for each in signatures if operator.spec.is_on(family, each)][:1]:
            trials += _varied_trials(rng, operator, api, function, signature)
            trials += _aliased_trials(rng, operator, function, signature) if may_alias else ()
    return trials


def _varied_trials(
    rng: Random, operator: Operator, api: Interface, function: Function, signature: Signature
) -> Iterator[Trial]:
    found = list(cases.accepted_cases(operator, function, signature))
    passed = [each.attr.name for each in function.attrs]
    odd = ({name: attrs[name] for name in passed} for attrs in odd_attrs(operator))
    odd = (attrs for attrs in odd if all(each.can_pass(attrs[each.attr.name]) for each in function.attrs))
    changes = list({repr(attrs): attrs for attrs in odd}.values())
    # The last has every attr changed, which shows two that are swapped.
    for attrs in [*changes[:-1][:_MOST_ATTR_CASES], *changes[-1:]]:
        found.append(cases.make_case(f"with {attrs}", function, signature, samples.sample_call(operator, None, attrs)))
    if function is api.main:
        found += cases.conversion_cases(operator, api, signature)
    found += cases.refused_cases(operator, api, function, signature)
    yield from (_trial(rng, case) for case in found)

    yield _trial(rng, _long_case(operator, function, signature))

    null = _trial(rng, found[0].refused("null", Status.ACLNN_ERR_PARAM_NULLPTR))
    yield Trial(
        replace(null.case, label="NullWorkspaceSize"), null.tensors, replace(null.call, null_workspace_size=True)
    )
    yield Trial(replace(null.case, label="NullExecutor"), null.tensors, replace(null.call, null_executor=True))


def _long_case(operator: Operator, function: Function, signature: Signature) -> Case:
    common = samples.small_shape(operator)
    long = samples.sample_call(operator, common if common == (1,) else (*common[:-1], _LONG_AXIS))
    return cases.make_case("Long", function, signature, long)


def _aliased_trials(rng: Random, operator: Operator, function: Function, signature: Signature) -> Iterator[Trial]:
    plain = _long_case(operator, function, signature)
    for result in function.plain_outputs[:1]:
        alike = (each for each in function.inputs if plain.tensors[each.name] == plain.tensors[result.name])
        for twin in [each.name for each in alike if not each.output][:1]:
            yield _trial(rng, replace(plain, label=f"{result.name} is {twin}"), (result.name, twin))


def _trial(rng: Random, case: Case, alias: tuple[str, str] | None = None) -> Trial:
    """`alias` names an output and the input whose memory it is."""
    tensors = {}
    for name, tensor in case.tensors.items():
        strides, offset, shape = tensor.layout
        storage = random_tensor(rng, tensor.dtype, shape) if tensor.dtype else np.zeros(shape, np.complex64)
        tensors[name] = aclnn.Tensor(storage, tensor.shape, strides, offset, tensor.format)
    if alias:
        tensors[alias[0]] = tensors[alias[1]]
    arguments = [_argument(case, each, tensors) for each in case.function.parameters]
    passed = {name: tensor for name, tensor in tensors.items() if name not in case.nulls}
    return Trial(case, passed, aclnn.Call(case.function.name, arguments))


def _argument(case: Case, parameter: Parameter, tensors: dict[str, aclnn.Tensor]) -> aclnn.Argument:
    if parameter.name in case.nulls:
        return None
    return tensors[parameter.name] if parameter.name in tensors else value_argument(case, parameter)


def value_argument(case: Case, parameter: Parameter) -> aclnn.Argument:
    """For a parameter that is no tensor."""
    if isinstance(parameter, ExtraParameter):
        return cast(float, case.extras[parameter.declared])
    assert isinstance(parameter, AttrParameter)
    return _attr(case, parameter)


def _attr(case: Case, parameter: AttrParameter) -> aclnn.Argument:
    attr = parameter.attr
    value, is_malformed = case.passed(parameter), case.malformed == attr.name
    if parameter.passing is Passing.SCALAR:
        scalar: np.generic = np.float32(0.5) if is_malformed else _SCALAR_TYPES.get(attr.type, np.int64)(value)
        return scalar
    if isinstance(value, tuple):
        return np.array(value, _ENTRY_TYPES.get(attr.type, np.int64))
    return value


def first_problem(
    operator: Operator, api: Interface, simulated: SimulatedOperator, trial: Trial, outcome: aclnn.Outcome
) -> str | None:
    """What the API did wrong in this trial, if anything."""
    case = trial.case
    if outcome.status == aclnn.WRONG_SIGNATURE:
        return "the API's parameters are not those that the spec gives it"
    if outcome.status != case.status or (outcome.phase == 2 and outcome.status != Status.ACLNN_SUCCESS):
        logged = f" ({outcome.message})" if outcome.message else ""
        return f"phase {outcome.phase} returned {outcome.status}{logged}, expected {case.status.value} from the first"
    if case.status is not Status.ACLNN_SUCCESS:
        return None if outcome.message else "it was refused without a logged reason"
    return _stray_write(trial, outcome) or _wrong_values(operator, api, simulated, trial, outcome)


def _stray_write(trial: Trial, outcome: aclnn.Outcome) -> str | None:
    """Inputs, and the elements of an output's storage that are not in its view, have to stay as they were."""
    written = [trial.tensors[each.name] for each in trial.case.written]
    for name, tensor in trial.tensors.items():
        after, expected = outcome.storage(tensor), tensor.storage.copy()
        if tensor in written:
            tensor.view(expected)[...] = tensor.view(after)
        if after.tobytes() != expected.tobytes():
            return f"it wrote outside the view {name}" if tensor in written else f"it changed the input {name}"
    return None


def _wrong_values(
    operator: Operator, api: Interface, simulated: SimulatedOperator, trial: Trial, outcome: aclnn.Outcome
) -> str | None:
    case, spec = trial.case, operator.spec
    signature = complete_signature(operator, api, case.signature)
    inputs = {
        port.name: trial.tensors[name].view().astype(dtype.numpy, order="C")
        for port, dtype, name in zip(spec.inputs, signature.inputs, case.function.forwarded, strict=False)
        if name in trial.tensors
    }
    outputs: dict[str, Array] = {}
    dtypes = dict(zip(spec.outputs, signature.outputs, strict=True))
    for each in case.written:
        assert each.output is not None
        name, tensor = each.output.name, trial.tensors[each.name]
        found = outputs[name] = tensor.view(outcome.storage(tensor)).copy()
        if found.dtype != dtypes[each.output].numpy:
            # The reference bounds the kernel's result; what the caller gets has to be exactly that, cast.
            result = outputs[name] = simulated.run(inputs, case.attrs).outputs[name]
            with np.errstate(over="ignore"):
                if not np.array_equal(found, result.astype(found.dtype), equal_nan=True):
                    return f"{each.name} is not the kernel's result cast to {found.dtype}"
    return first_mismatch(operator, signature, inputs, case.attrs, outputs)
