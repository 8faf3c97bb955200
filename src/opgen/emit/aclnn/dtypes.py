"""The dtypes of a call as C++: which one each port must have, and the checks on them."""

from collections.abc import Iterable, Iterator, Sequence

from opgen.dtypes import USUAL_DTYPES, DType
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import Function, TensorParameter, arguments
from opgen.emit.aclnn.statements import FAIL, constant_name, if_present, require
from opgen.emit.cpp import braces
from opgen.spec.model import OpSpec, Port


def can_cast(source: DType, target: DType) -> bool:
    """Whether a result may be stored in `target`: never a float as an integer, nor a number as a bool."""
    return dtype_category(source) <= dtype_category(target)


def dtype_category(dtype: DType) -> int:
    return 2 if dtype.is_float else 0 if dtype is DType.BOOL else 1


def output_dtypes(api: Interface, port: Port) -> tuple[DType, ...]:
    """Those that a caller's tensor may have."""
    spec = api.exposed.spec
    results = dict.fromkeys(signature.outputs[spec.outputs.index(port)] for signature in spec.signatures)
    targets = (dtype for dtype in DType if dtype in USUAL_DTYPES or dtype in spec.port_dtypes)
    return (
        tuple(dtype for dtype in targets if any(can_cast(each, dtype) for each in results))
        if api.casts
        else (*results,)
    )


def dtype_constant(dtype: DType) -> str:
    return f"op::DataType::{dtype.ge}"


class DtypeLists:
    """The lists that the checks name, each once."""

    def __init__(self) -> None:
        self._names: dict[frozenset[DType], str] = {}
        self.definitions: dict[str, str] = {}

    def name(self, dtypes: Sequence[DType], owner: str = "") -> str:
        if frozenset(dtypes) not in self._names:
            name = constant_name(owner, "DTYPE_SUPPORT_LIST")
            name += f"_{len(self._names)}" if name in self.definitions else ""
            self._names[frozenset(dtypes)], self.definitions[name] = name, braces(map(dtype_constant, dtypes))
        return self._names[frozenset(dtypes)]


class CallDtypes:
    """C++ for the dtypes that follow from the arguments. If `is_promoted`, the main one is the variable `promoted`."""

    def __init__(self, spec: OpSpec, function: Function, is_promoted: bool = False) -> None:
        self._spec, self._function, self._inputs, self._is_promoted = spec, function, function.inputs, is_promoted

    def named_by(self, attr: str) -> str:
        """A function without the attr takes it from the first tensor that follows it."""
        for each in (each for each in self._function.attrs if each.attr.name == attr):
            return f"static_cast<op::DataType>({each.name})"
        name = self._spec.following(attr)[0].name
        ports = ((tensor, port) for tensor in self._function.tensors for port in (tensor.input, tensor.output))
        return next(_dtype(tensor) for tensor, port in ports if port and port.name == name)

    def source(self, port: Port) -> Port | None:
        """The port whose own list gives this one its dtype. None stands for the main dtype."""
        source = next((each for each in self._spec.inputs if each.name == (port.dtype_of or port.name)), port)
        return source if source.dtypes else None

    def sharing(self, port: Port) -> list[TensorParameter]:
        """The inputs that have the port's dtype, the required ones first."""
        alike = (tensor for tensor in self._inputs if self.source(tensor.port) == self.source(port))
        return sorted(alike, key=lambda tensor: tensor.optional)

    def of(self, port: Port) -> str:
        source = self.source(port)
        if source is None:
            return self.main()
        if source.dtype_attr:
            return self.named_by(source.dtype_attr)
        if len(source.dtypes) == 1:
            return dtype_constant(source.dtypes[0])
        return _first(self.sharing(port), self.main() if source.beside_main else dtype_constant(source.dtypes[0]))

    def main(self) -> str:
        shared = sorted((each for each in self._inputs if not each.port.dtypes), key=lambda tensor: tensor.optional)
        if self._is_promoted or len(self._spec.dtypes) == 1:
            return "promoted" if self._is_promoted else dtype_constant(self._spec.dtypes[0])
        return _first(shared, self.main_of_others())

    def main_of_others(self) -> str:
        """Without an input of the main dtype, one that has `same` in its list may show it."""
        text = dtype_constant(self._spec.dtypes[0])
        for tensor in self._inputs:
            if (source := self.source(tensor.port)) and source.beside_main:
                is_own = f"op::CheckType({_dtype(tensor)}, {braces(map(dtype_constant, source.beside_main))})"
                text = f"({f'{tensor.name} == nullptr || ' * tensor.optional}{is_own} ? {text} : {_dtype(tensor)})"
        return text


def _dtype(tensor: TensorParameter) -> str:
    return f"{tensor.name}->GetDataType()"


def _shown(dtype: str) -> str:
    return f"op::ToString({dtype}).GetString()"


def _first(tensors: Iterable[TensorParameter], otherwise: str) -> str:
    """The dtype of the first that is present. CANN's macros do not bracket their arguments."""
    for tensor in reversed(list(tensors)):
        otherwise = (
            f"({tensor.name} != nullptr ? {_dtype(tensor)} : {otherwise})" if tensor.optional else _dtype(tensor)
        )
    return otherwise


def promoted_inputs(api: Interface, function: Function) -> list[TensorParameter]:
    ports = [tensor.port for tensor in api.promoted]
    return [tensor for tensor in function.inputs if tensor.port in ports]


def promotion(api: Interface, function: Function) -> str:
    """The statement that defines `promoted`."""
    if function.dtype_parameter:
        return f"const op::DataType promoted = op::ToOpDataType({function.dtype_parameter.name});"
    tensors = promoted_inputs(api, function)
    value = f"KernelDtype({arguments(tensors)})"
    if all(tensor.optional for tensor in tensors):
        given = " || ".join(f"{tensor.name} != nullptr" for tensor in tensors)
        value = f"{given} ? {value} : {CallDtypes(api.exposed.spec, function).main_of_others()}"
    return f"const op::DataType promoted = {value};"


def may_promote_beyond(api: Interface) -> bool:
    """Whether inputs may promote to a dtype that the kernel lacks."""
    reached = set(api.promoting)
    for pair, wider in (({DType.FLOAT16, DType.BFLOAT16}, DType.FLOAT32), ({DType.INT8, DType.UINT8}, DType.INT16)):
        reached |= {wider} if pair <= reached else set()
    # The other dtypes promote with none but themselves.
    return not reached <= set(api.exposed.spec.dtypes) & set(USUAL_DTYPES)


class DtypeChecks:
    def __init__(self, api: Interface, function: Function, lists: DtypeLists) -> None:
        self._api, self._function, self._lists = api, function, lists
        self._spec = api.exposed.spec
        self._promoted = promoted_inputs(api, function)
        self._dtypes = CallDtypes(self._spec, function, bool(self._promoted))

    def statements(self) -> list[str]:
        first, rest = list(self._promotable()), list(self._promoted_is_supported())
        # Those of the main dtype come first, since the others' messages may name it.
        for tensor in sorted(self._function.inputs, key=lambda each: (bool(each.port.dtypes), each.optional)):
            rest += if_present(tensor, self._input(tensor)) if tensor not in self._promoted else []
        for tensor in self._function.outputs:
            rest += if_present(tensor, self._output(tensor))
        rest += self._on_this_chip()
        needs_promoted = self._promoted and any("promoted" in line for line in rest)
        return first + ([promotion(self._api, self._function)] if needs_promoted else []) + rest

    def _on_this_chip(self) -> Iterator[str]:
        spec = self._spec
        if spec.shared_signatures == spec.signatures:
            return
        ports = {
            self._dtypes.of(tensor.port): tensor for tensor in reversed(self._function.tensors) if not tensor.optional
        }
        for dtype, tensor in reversed(ports.items()):
            if limited := [each for each in tensor.port.dtypes or spec.dtypes if each in spec.only_on_950]:
                test = " && ".join(f"{dtype} != {dtype_constant(each)}" for each in limited)
                found = ("%s", _shown(dtype))
                yield require(
                    f"IsAscend950() || ({test})", f"{tensor.name} is ", found, ", which only ascend950 takes."
                )

    def _following(self, tensor: TensorParameter, attr: str) -> str:
        named = self._dtypes.named_by(attr)
        if named == _dtype(tensor):
            return self._among(tensor, self._spec.following(attr)[0].dtypes, tensor.name)
        return f"OP_CHECK_DTYPE_NOT_MATCH({tensor.name}, {named}, {FAIL});"

    def _promotable(self) -> Iterator[str]:
        for tensor in self._promoted:
            yield from if_present(tensor, [self._among(tensor, self._api.promotable, "input")])

    def _promoted_is_supported(self) -> Iterator[str]:
        named = self._function.dtype_parameter
        if self._promoted and (named or (may_promote_beyond(self._api) and not self._api.falls_back)):
            names, allowed = " and ".join(each.name for each in self._promoted), self._lists.name(self._spec.dtypes)
            subject = named.name if named else f"The promoted dtype of {names}"
            message = f"{subject} must be {' or '.join(d.ge for d in self._spec.dtypes)}, but is "
            yield require(f"op::CheckType(promoted, {allowed})", message, ("%s", _shown("promoted")), ".")

    def _input(self, tensor: TensorParameter) -> Iterator[str]:
        if tensor.port.dtype_attr:
            yield self._following(tensor, tensor.port.dtype_attr)
            return
        source, leader = self._dtypes.source(tensor.port), self._dtypes.sharing(tensor.port)[0]
        if tensor is not leader and not leader.optional:
            yield f"OP_CHECK_DTYPE_NOT_SAME({tensor.name}, {leader.name}, {FAIL});"
            return
        allowed = source.dtypes if source else self._spec.dtypes
        knows_main = self._promoted or self._spec.shows_main_dtype
        if not (source and source.beside_main and knows_main):
            yield self._among(tensor, allowed, tensor.name)
        if source and source.beside_main:
            yield self._main_or(tensor, source.beside_main)
        if tensor is not leader and len(allowed) > 1:
            yield f"OP_CHECK_DTYPE_NOT_MATCH({tensor.name}, {self._dtypes.of(tensor.port)}, {FAIL});"

    def _main_or(self, tensor: TensorParameter, others: Sequence[DType]) -> str:
        main = self._dtypes.main()
        tests = (f"{_dtype(tensor)} == {each}" for each in (main, *map(dtype_constant, others)))
        owners = (each.name for each in self._function.inputs if _dtype(each) == main)
        demand = f"{tensor.name} must be {' or '.join(each.ge for each in others)}, or "
        reason = f" like {next(owners, 'the other inputs')}, but is "
        return require(" || ".join(tests), demand, ("%s", _shown(main)), reason, ("%s", _shown(_dtype(tensor))), ".")

    def _output(self, tensor: TensorParameter) -> Iterator[str]:
        assert tensor.output is not None
        result = self._dtypes.of(tensor.output)
        if tensor.input and tensor not in self._promoted and self._dtypes.of(tensor.input) == result:
            return
        if not self._api.casts and tensor.output.dtype_attr:
            yield self._following(tensor, tensor.output.dtype_attr)
            return
        if not self._api.casts:
            yield f"OP_CHECK_DTYPE_NOT_MATCH({tensor.name}, {result}, {FAIL});"
            return
        allowed = output_dtypes(self._api, tensor.output)
        if tensor not in self._promoted or not set(self._api.promotable) <= set(allowed):
            yield self._among(tensor, allowed, tensor.name)
        source = self._dtypes.source(tensor.output)
        if not all(can_cast(each, target) for each in (source or self._spec).dtypes for target in allowed):
            found, words = ("%s", _shown(_dtype(tensor))), (", which cannot hold a result of ", ("%s", _shown(result)))
            yield require(f"op::CanCast({result}, {_dtype(tensor)})", f"{tensor.name} is ", found, *words, ".")

    def _among(self, tensor: TensorParameter, dtypes: Sequence[DType], owner: str) -> str:
        if len(dtypes) == 1:
            return f"OP_CHECK_DTYPE_NOT_MATCH({tensor.name}, {dtype_constant(dtypes[0])}, {FAIL});"
        name = self._lists.name(dtypes, "" if set(dtypes) == set(self._spec.dtypes) else owner)
        return f"OP_CHECK_DTYPE_NOT_SUPPORT({tensor.name}, {name}, {FAIL});"
