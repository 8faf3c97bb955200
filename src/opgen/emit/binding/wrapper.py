"""The C++ half of the binding: a function that allocates the outputs and calls the aclnn API."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from opgen.dtypes import UNDEFINED_CODE
from opgen.emit import cpp
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import AttrParameter, ExtraParameter, Parameter, Passing, TensorParameter
from opgen.emit.binding.dialects import Choice, Cpp
from opgen.emit.binding.output_dtypes import dtype_arms, leader
from opgen.emit.binding.schema import Names, TorchOp
from opgen.emit.binding.shapes import Shapes
from opgen.names import snake_case
from opgen.spec.model import Attr, AttrType, Port
from opgen.spec.reserved import check_parameter

# What ACLNN_CMD declares or calls. An argument of such a name would silently be the macro's own variable.
_MACRO_NAMES = re.compile(
    r"device(_guard)?|deterministic|executor(_addr)?|call|cmd|options|sys_ret|converted_params|acl_(stream|call)"
    r"|(get_)?workspace_\w+|op_api_\w+|(un_)?init_mem_\w+|release_mem_\w+|api_ret|acl[A-Z]\w*|aclrt\w*|aclnn\w*"
)
_NAMESPACES = ("at", "c10", "c10_npu", "at_npu", "std", "torch", "torch_npu", "pybind11")
_VALUE_TYPES = {AttrType.FLOAT: "double", AttrType.BOOL: "bool", AttrType.STRING: "std::string"}
_VALUE_TYPES[AttrType.DTYPE] = "at::ScalarType"


@dataclass(frozen=True)
class Wrapper:
    """`exported` is the operator's name, and `name` the C++ function's."""

    exported: str
    name: str
    header: str
    result: str
    parameters: str
    body: tuple[str, ...]


def identifier(name: str) -> str:
    """A variable, function or namespace that hides nothing. Types and helpers start in upper case."""
    name = name[:1].lower() + name[1:]
    return f"user_{name}" if _MACRO_NAMES.fullmatch(name) or name in _NAMESPACES or check_parameter(name) else name


def describe_wrapper(op: TorchOp, api: Interface) -> Wrapper:
    writer = (_ListWriter if op.operator.spec.has_lists else _Writer)(op, api)
    count = len(op.returned)
    result = {0: "void", 1: writer.RESULT}.get(count, f"std::tuple<{', '.join([writer.RESULT] * count)}>")
    name = identifier(op.name.removeprefix("_"))
    return Wrapper(op.name, name, f"{api.stem}.h", result, ", ".join(writer.parameters()), tuple(writer.body()))


class _Writer:
    RESULT = "at::Tensor"

    def __init__(self, op: TorchOp, api: Interface) -> None:
        self._op, self._api, self._locals = op, api, Names([])
        self._names = {name: self._locals.claim(identifier(name)) for name in op.names}
        self._cpp = Cpp(self._names)
        self._shapes = Shapes(op, self._cpp, self._locals)
        self._like = self._names[next(port.name for port in op.inputs if not port.optional)]

    def parameters(self) -> Iterator[str]:
        for each in self._op.parameters:
            yield f"{self._c_type(each.source)} {self._names[each.name]}"

    def body(self) -> Iterator[str]:
        op, names = self._op, self._names
        yield from self._device_checks()
        # The API would promote these, and then round its result to the dtype that is allocated here.
        shown = leader(op)
        for port in (each.port for each in self._api.promoted if shown and each.port != shown):
            assert shown is not None
            yield f'CheckDtype("{port.name}", {names[port.name]}, {self._cpp.dtype_of(shown)});'
        yield f"const c10::OptionalDeviceGuard {self._locals.claim('guard')}({self._like}.device());"
        for port in op.returned:
            yield from self._allocation(port)
        arguments = []
        for parameter in self._api.main.parameters:
            declarations, argument = self._argument(parameter)
            yield from declarations
            arguments.append(argument)
        yield f"CHECKED_ACLNN_CMD({self._api.main.name}, {', '.join(arguments)});"
        results = [names[port.name] + ".value_or(at::Tensor())" * port.optional for port in op.returned]
        if results:
            yield f"return {cpp.braces(results) if results[1:] else results[0]};"

    def _device_checks(self) -> Iterator[str]:
        for port in self._op.inputs:
            yield f'CheckDevice("{port.name}", {self._names[port.name]}, {self._like});'

    def _c_type(self, source: Port | Attr) -> str:
        if isinstance(source, Port) and source in self._op.inputs:
            return "const c10::optional<at::Tensor>&" if source.optional else "const at::Tensor&"
        if isinstance(source, Port):
            return "bool"
        value = _VALUE_TYPES.get(source.type, "int64_t")
        if source.is_sequence:
            return f"const std::vector<{value}>&"
        return f"const {value}&" if source.type is AttrType.STRING else value

    def _allocation(self, port: Port) -> Iterator[str]:
        name, sizes = self._names[port.name], self._shapes.output(port.name)
        yield from self._shapes.take_statements()
        arms = dtype_arms(self._op, port, self._cpp)
        dtype = arms[0][1] if len(arms) == 1 else self._locals.claim(f"{name}_dtype")
        yield from self._cpp.statements(Choice(str(dtype), arms), "at::ScalarType") if len(arms) > 1 else ()
        options = f"{self._like}.options()" + f".dtype({dtype})" * (dtype != f"{self._like}.scalar_type()")
        if port.optional:
            flag = self._names[self._op.flags[port.name]]
            yield f"c10::optional<at::Tensor> {name};"
            yield from (f"if ({flag}) {{", f"{name} = at::empty({sizes}, {options});", "}")
        else:
            yield f"at::Tensor {name} = at::empty({sizes}, {options});"

    def _argument(self, parameter: Parameter) -> tuple[list[str], str]:
        """The declarations that it needs, and the variable to pass: ACLNN_CMD takes no temporaries."""
        if isinstance(parameter, TensorParameter):
            return [], self._names[parameter.port.name]
        return self._extra(parameter) if isinstance(parameter, ExtraParameter) else self._attr(parameter)

    def _extra(self, parameter: ExtraParameter) -> tuple[list[str], str]:
        """It does not reach the kernel, so PyTorch's callers are spared it."""
        if parameter.names_dtype:
            local, main = self._locals.claim(identifier(parameter.name)), leader(self._op)
            dtype = self._cpp.dtype_of(main) if main else self._cpp.dtype(self._op.operator.spec.dtypes[0])
            return [f"const at::ScalarType {local} = {dtype};"], local
        local = self._locals.claim(f"unused_{snake_case(parameter.name)}")
        if parameter.unsupported:
            return [f"const c10::optional<at::Tensor> {local};"], local
        if parameter.kind is None:
            return [f"const at::Tensor {local} = at::empty({{1}}, {self._like}.options());"], local
        return [f"const {parameter.c_type} {local} = {cpp.literal(parameter.usual)};"], local

    def _attr(self, parameter: AttrParameter) -> tuple[list[str], str]:
        attr, name = parameter.attr, self._names[parameter.attr.name]
        if parameter.passing is Passing.STRING or (
            parameter.passing is Passing.VALUE and parameter.c_type == self._c_type(attr)
        ):
            return [], name
        local = self._locals.claim(f"{name}_{parameter.passing}")
        if attr.dtypes:
            codes = "".join(f"{name} == {self._cpp.dtype(each)} ? {each.names.code} : " for each in attr.dtypes)
            demand = cpp.literal(f"{attr.name} must be {' or '.join(each.names.array for each in attr.dtypes)}, not ")
            declaration = f"const {parameter.c_type} {local} = {codes}{UNDEFINED_CODE}; // a ge::DataType"
            return [declaration, f"TORCH_CHECK({local} != {UNDEFINED_CODE}, {demand}, {name});"], local
        if parameter.passing is Passing.VALUE:
            return [f"const auto {local} = static_cast<{parameter.c_type}>({name});"], local
        if parameter.passing is Passing.INDEX:
            choices = cpp.braces(map(cpp.literal, attr.choices))
            return [f'const auto {local} = PlaceAmong<{parameter.c_type}>("{attr.name}", {name}, {choices});'], local
        if parameter.passing is Passing.SCALAR:
            return [f"const at::Scalar {local}({name});"], local
        if attr.type is AttrType.FLOAT:
            return [f"const FloatList {local}{{{{{name}.begin(), {name}.end()}}}};"], local
        if attr.type is AttrType.BOOL:
            packed = self._locals.claim(f"{name}_bytes")
            copy = f"const c10::SmallVector<bool> {packed}({name}.begin(), {name}.end());"
            return [copy, f"const at::ArrayRef<bool> {local}({packed});"], local
        return [f"const at::IntArrayRef {local}({name});"], local


class _ListWriter(_Writer):
    RESULT = "std::vector<at::Tensor>"

    def __init__(self, op: TorchOp, api: Interface) -> None:
        super().__init__(op, api)
        self._first = self._names[op.operator.spec.leading_list.name]
        self._like = f"{self._first}[0]"

    def _device_checks(self) -> Iterator[str]:
        spec = self._op.operator.spec
        for port in dict.fromkeys((spec.leading_list, *self._op.inputs)):
            if port.name not in spec.aclnn.scalars:
                check, like = ("CheckList", self._first) if port.is_list else ("CheckDevice", self._like)
                yield f'{check}("{port.name}", {self._names[port.name]}, {like});'

    def _c_type(self, source: Port | Attr) -> str:
        return f"const {self.RESULT}&" if isinstance(source, Port) and source.is_list else super()._c_type(source)

    def _allocation(self, port: Port) -> Iterator[str]:
        ((_, dtype),) = dtype_arms(self._op, port, self._cpp)
        name, like = self._names[port.name], self._locals.claim("like")
        sizes = {"sizes": f"{like}.sizes()", "ones": f"std::vector<int64_t>({like}.dim(), 1)", "none": "{}"}
        yield f"{self.RESULT} {name};"
        yield f"for (const at::Tensor& {like} : {self._first}) {{"
        yield f"{name}.push_back(at::empty({sizes[self._op.list_shape(port)]}, {like}.options().dtype({dtype})));"
        yield "}"

    def _argument(self, parameter: Parameter) -> tuple[list[str], str]:
        if not isinstance(parameter, TensorParameter) or not (parameter.port.is_list or parameter.is_scalars):
            return super()._argument(parameter)
        port, name = parameter.port, self._names[parameter.port.name]
        local = self._locals.claim(f"{name}_{'list' if port.is_list else 'values'}")
        if port.is_list:
            return [f"const at::TensorList {local}({name});"], local
        if port.per_tensor:
            return [f"const ScalarList {local}{{ValuesOf({name})}};"], local
        return [f"const at::Scalar {local} = {name}.item();"], local
