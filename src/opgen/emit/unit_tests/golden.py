"""The operator in NumPy, as ops-nn's system tests and the kernel test's data script call it."""

import re
from dataclasses import dataclass

import numpy as np

from opgen.dtypes import DType
from opgen.emit.unit_tests.numpy_formula import Parameters, formula_body, return_statement
from opgen.emit.unit_tests.numpy_shapes import HELPERS, ShapeText
from opgen.emit.unit_tests.python_text import Group, Names, Text, call, lay_out, literal, prefixed
from opgen.language.functions import FUNCTIONS
from opgen.language.types import value_type
from opgen.space.operator import Operator
from opgen.spec.model import Attr, AttrDtype, CastTarget, Port, Signature

_ROUNDED = {name: row.numpy for name, row in FUNCTIONS.items() if row.ulps}
_ROUNDED |= {"divide": "np.divide", "power": "np.power"}
INEXACT_FUNCTIONS = frozenset({*_ROUNDED, "row_sum", "row_mean", "row_product"})
_ONE_POSITION = "at_one_position"
# What the template defines or imports, and the names of the functions below.
_TAKEN = (
    INEXACT_FUNCTIONS
    | HELPERS
    | {_ONE_POSITION}
    | {"np", "ml_dtypes", "special", "bool", "kwargs", "formula", "shape", "dtype", "result", "results"}
    | {"cast", "to_float", "saturate", "round_io", "load", "store"}
    | {"all", "row_max", "row_min", "first_half", "second_half", "concat"}
    | {"dtype_names", "dtype_of", "only_entry", "or_zero", "whole", "exact_power", "exact_row_sum"}
    | {"exact_division", "trunc_divide", "narrowed", "largest", "DTYPES"}
)


@dataclass(frozen=True)
class Golden:
    """`calls` names every function that the text calls, so that the file defines no other."""

    function: str
    text: str
    calls: frozenset[str]
    has_float8: bool

    @property
    def rounded(self) -> dict[str, str]:
        """The NumPy text of each called function that is computed in float64."""
        return {name: text for name, text in _ROUNDED.items() if name in self.calls}


def golden_function(name: str) -> str:
    return f"{name}_golden"


def numpy_dtype(dtype: DType) -> str:
    # Not from `dtype.numpy`, which would import ml_dtypes: that takes longer than generating most operators.
    name = dtype.names.array
    return "np.bool_" if dtype is DType.BOOL else f"{'np' if hasattr(np, name) else 'ml_dtypes'}.{name}"


def golden_view(operator: Operator) -> Golden:
    text = _Writer(operator).write()
    calls = re.findall(r"(?<![\w.])(\w+)\(", text) + re.findall(r"\bper_run\(\s*(\w+)", text)
    has_float8 = "ml_dtypes.float8" in text or any(dtype.is_float8 for dtype in operator.spec.port_dtypes)
    return Golden(golden_function(operator.spec.name), text, frozenset(calls), has_float8)


class _Writer:
    def __init__(self, operator: Operator) -> None:
        self.operator, self.spec = operator, operator.spec
        names = Names(_TAKEN | ({"len", "range", "tuple", "sum", "zip"} if self.spec.has_lists else set()))
        # Attrs choose first, since callers pass them by name.
        values = {attr.name: names.claim(attr.name) for attr in self.spec.attrs}
        values |= {port.name: names.claim(port.name) for port in self.spec.inputs}
        present = {port.name: names.claim(f"has_{port.name}") for port in self.spec.inputs if port.optional}
        self.own_dtypes = {port.name: names.claim(f"{port.name}_dtype") for port in self.spec.inputs if port.dtypes}
        dtypes: dict[CastTarget, str] = {dtype: numpy_dtype(dtype) for dtype in DType}
        dtypes |= {None: "dtype"} | {port.name: self.own_dtypes.get(port.name, "dtype") for port in self.spec.inputs}
        self.attr_dtypes = {attr.name: names.claim(f"{attr.name}_dtype") for attr in self.spec.typing_attrs}
        dtypes |= {AttrDtype(attr): name for attr, name in self.attr_dtypes.items()}
        assigned = (name for statement in operator.graph.statements for name, _ in statement.targets)
        self.shapes = ShapeText(operator, values, {*values.values(), *map(str.lower, assigned)})
        self.name, self.parameters = values, Parameters(values, present, dtypes, names, self.shapes)
        shared = sorted((port for port in self.spec.inputs if not port.dtypes), key=lambda port: port.optional)
        self.main_port = next(iter(shared), None)
        choosing = [port for port in self.spec.inputs if port.dtypes or port is self.main_port]
        self.typed_ports = [port for port in choosing if len({*map(value_type, port.dtypes or self.spec.dtypes)}) > 1]
        self.typed_attrs = [attr.name for attr in self.spec.typing_attrs if len({*map(value_type, attr.dtypes)}) > 1]

    def write(self) -> str:
        """One function for the formula; more only where integer dtypes give it other steps."""
        typings = {self.typing(signature): signature for signature in reversed(self.spec.signatures)}
        bodies = {key: formula_body(self.operator, typings[key], self.parameters) for key in sorted(typings)}
        distinct = list(dict.fromkeys(bodies.values()))
        read = _words(*distinct)
        offered = [self.name[port.name] for port in self.spec.inputs] + [self.name[a.name] for a in self.spec.attrs]
        offered += [*self.parameters.present.values(), "shape", *self.shapes.locals.values(), "dtype"]
        offered += [*self.own_dtypes.values(), *self.attr_dtypes.values()]
        parameters = [name for name in offered if name in read]
        names = {body: f"formula_{n}" if len(distinct) > 1 else "formula" for n, body in enumerate(distinct, 1)}
        parts = [f"{lay_out(call(f'def {names[body]}', *parameters), suffix=':')}\n{body}" for body in distinct]
        if len(distinct) > 1:
            table = tuple(f'"{key}": {names[body]}' for key, body in bodies.items())
            parts.append(lay_out(Group("FORMULAS = {", table, "}")))
        if named := dict.fromkeys(dtype for attr in self.spec.typing_attrs for dtype in attr.dtypes):
            table = tuple(f"{dtype.names.code}: {numpy_dtype(dtype)}" for dtype in named)
            parts.insert(0, "# By their values in ge::DataType.\n" + lay_out(Group("DTYPES = {", table, "}")))
        parts.append(self.entry(parameters, len(distinct) > 1))
        return "\n\n\n".join([*parts, self.list_entry()] if self.spec.has_lists else parts)

    def list_entry(self) -> str:
        """Returns the tensors of the first output, then those of the next."""
        inputs = [self.name[port.name] for port in self.spec.inputs]
        index = self.parameters.names.claim("position")
        taken = [
            f"{name}[{index}]" if port.is_list else f"{name}.reshape(-1, 1)[{index}]" if port.per_tensor else name
            for port, name in zip(self.spec.inputs, inputs, strict=True)
        ]
        lines = [
            lay_out(call(f"def {golden_function(self.spec.name)}", *inputs, "**kwargs"), suffix=":"),
            "    results = []",
            f"    for {index} in range(len({self.name[self.spec.leading_list.name]})):",
            lay_out(call(f"result = {_ONE_POSITION}", *taken, "**kwargs"), 2),
            "        results.append(result)",
        ]
        is_single = len(self.spec.outputs) == 1
        return "\n".join([*lines, f"    return {'tuple(results)' if is_single else 'sum(zip(*results), ())'}"])

    def typing(self, signature: Signature) -> str:
        dtypes = [signature.inputs[self.spec.inputs.index(port)] for port in self.typed_ports]
        dtypes += [dtype for name, dtype in signature.attrs if name in self.typed_attrs]
        return " ".join("float32" if dtype.is_float else dtype.label for dtype in dtypes)

    def entry(self, parameters: list[str], chooses: bool) -> str:
        keywords = [self.keyword(attr) for attr in self.spec.defined_attrs if self.name[attr.name] == attr.name]
        tensors = (self.name[port.name] for port in self.spec.inputs)
        inputs = self.spec.with_host_inputs(tensors, lambda attr: self.name[attr.name])
        function = _ONE_POSITION if self.spec.has_lists else golden_function(self.spec.name)
        head = call(f"def {function}", *inputs, *["*"] * bool(keywords), *keywords, "**kwargs")
        loaded = {
            self.name[name]: self.shapes.loaded(name) for name in self.operator.inputs if self.name[name] in parameters
        }
        is_single = len(self.spec.outputs) == 1
        results = [
            self.stored(port, "result" if is_single else f"results[{index}]")
            for index, port in enumerate(self.spec.outputs)
        ]
        steps = [prefixed("shape = ", self.shapes.common())]
        read = _words(*parameters, *loaded.values(), *results)
        for text, name in reversed(self.shapes.locals.items()):
            if name in read:
                steps.insert(1, prefixed(f"{name} = ", text))
                read |= _words(text)
        steps += [f"{name} = DTYPES[{self.name[attr]}]" for attr, name in self.attr_dtypes.items()]
        steps[:0] = self.attr_steps(read | _words(*steps))
        steps += [
            f"{name} = {self.name[port]} is not None"
            for port, name in self.parameters.present.items()
            if name in parameters
        ]
        dtypes = [f"{name} = {self.name[port]}.dtype" for port, name in self.own_dtypes.items() if name in parameters]
        steps += [*self.input_steps(_words(*parameters, *results, *dtypes), chooses), *dtypes]
        if chooses:
            picked = (f"np.zeros(1, {self.attr_dtypes[name]})" for name in self.typed_attrs)
            key = call("dtype_names", *(self.name[port.name] for port in self.typed_ports), *picked)
            steps.append(call("formula = FORMULAS.get", key))
        steps.append(call(f"result{'s' * (not is_single)} = formula", *(loaded.get(name, name) for name in parameters)))
        if any(re.search(r"(?<![\w.])dtype\b", str(text)) for text in (*steps, *results)):
            steps.insert(0, prefixed("dtype = ", self.main_dtype()))
        body = [lay_out(step, 1) for step in steps]
        return "\n".join(['@np.errstate(all="ignore")', lay_out(head, suffix=":"), *body, return_statement(results)])

    def keyword(self, attr: Attr) -> str:
        if isinstance(attr.default, tuple):
            entries = [str(literal(entry)) for entry in attr.default]
            return f"{attr.name}=({', '.join(entries)}{',' * (len(entries) == 1)})"
        return attr.name if attr.default is None else f"{attr.name}={literal(attr.default)}"

    def attr_steps(self, read: set[str]) -> list[Text]:
        steps: list[Text] = []
        for attr in (attr for attr in self.spec.attrs if self.name[attr.name] in read):
            name = self.name[attr.name]
            if attr.is_input:
                steps.append(call(f"{name} = {'np.ravel' if attr.is_sequence else 'only_entry'}", name))
            elif name != attr.name:
                steps.append(call(f"{name} = kwargs.get", literal(attr.name), literal(attr.default)))
            if attr.is_list and not attr.is_sequence:
                steps.append(call(f"{name} = only_entry", name))
        return steps

    def input_steps(self, read: set[str], chooses: bool) -> list[Text]:
        """An absent input reads as 0."""
        steps: list[Text] = []
        for port in self.spec.inputs:
            name = self.name[port.name]
            if port.optional and (name in read or (chooses and port in self.typed_ports)):
                steps.append(call(f"{name} = or_zero", name, self.dtype(port)))
        return steps

    def main_dtype(self) -> Text:
        fallback = numpy_dtype(self.spec.dtypes[0])
        if self.main_port is None:
            return fallback
        name = self.name[self.main_port.name]
        if self.main_port.optional:
            return call(
                "dtype_of",
                *(self.name[port.name] for port in self.spec.inputs if not port.dtypes),
                f"otherwise={fallback}",
            )
        return f"{name}.dtype"

    def dtype(self, port: Port) -> str:
        """That of an output, or of an input that is absent."""
        if port.dtype_attr:
            return self.attr_dtypes[port.dtype_attr]
        source = next((each for each in self.spec.inputs if each.name == (port.dtype_of or port.name)), port)
        if source is not port and source.dtypes:
            return f"{self.name[source.name]}.dtype"
        return numpy_dtype(source.dtypes[0]) if source.dtypes and not source.beside_main else "dtype"

    def stored(self, port: Port, result: str) -> Text:
        kept, final = self.shapes.output(port.name)
        whole = any(case.outputs[port.name].whole for case in self.operator.cases)
        return call(
            "store",
            result if kept == final and not self.operator.runs else self.shapes.closed(result, kept, whole),
            final,
            self.dtype(port),
        )


def _words(*texts: Text) -> set[str]:
    """The names that the texts read."""
    return set(re.findall(r"(?<![\w.])\w+", re.sub(r"""(["'])(\\.|(?!\1).)*\1""", "", "\n".join(map(str, texts)))))
