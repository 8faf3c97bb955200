"""The operator in NumPy, as ops-nn's system tests and the kernel test's data script call it."""

import re
from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit.unit_tests.numpy_formula import Parameters, axis_text, formula_body, return_statement
from opgen.emit.unit_tests.python_text import Group, Names, Text, call, lay_out, literal, prefixed
from opgen.language.functions import FUNCTIONS
from opgen.language.types import value_type
from opgen.space.operator import Extent, Operator, Pattern
from opgen.spec.model import VECTOR_RULES, Attr, Port, ShapeRule, Signature

_ROUNDED = {name: row.numpy for name, row in FUNCTIONS.items() if row.ulps}
_ROUNDED |= {"divide": "np.divide", "power": "np.power"}
INEXACT_FUNCTIONS = frozenset({*_ROUNDED, "row_sum", "row_mean"})
_NEVER_FULL = (ShapeRule.SCALAR, *VECTOR_RULES)
# What the template defines or imports, and the names of the functions below.
_TAKEN = (
    INEXACT_FUNCTIONS
    | {"np", "ml_dtypes", "special", "bool", "kwargs", "formula", "shape", "dtype", "result", "results"}
    | {"cast", "to_float", "saturate", "round_io", "load", "store", "spread", "along", "common_shape", "halved"}
    | {"doubled", "reduced", "dropped", "row_max", "row_min", "first_half", "second_half", "concat"}
    | {"dtype_names", "dtype_of", "only_entry", "or_zero", "whole", "exact_power", "exact_row_sum"}
)


@dataclass(frozen=True)
class Golden:
    """`calls` names every function that the text calls, so that the file defines no other."""

    function: str
    text: str
    calls: frozenset[str]

    @property
    def rounded(self) -> dict[str, str]:
        """The NumPy text of each called function that is computed in float64."""
        return {name: text for name, text in _ROUNDED.items() if name in self.calls}


def golden_function(name: str) -> str:
    return f"{name}_golden"


def numpy_dtype(dtype: DType) -> str:
    return "np.bool_" if dtype is DType.BOOL else f"{dtype.numpy.type.__module__.replace('numpy', 'np')}.{dtype}"


def golden_view(operator: Operator) -> Golden:
    text = _Writer(operator).write()
    return Golden(golden_function(operator.spec.name), text, frozenset(re.findall(r"(?<![\w.])(\w+)\(", text)))


class _Writer:
    def __init__(self, operator: Operator) -> None:
        self.operator, self.spec = operator, operator.spec
        names = Names(_TAKEN)
        # Attrs choose first, since callers pass them by name.
        values = {attr.name: names.claim(attr.name) for attr in self.spec.attrs}
        values |= {port.name: names.claim(port.name) for port in self.spec.inputs}
        present = {port.name: names.claim(f"has_{port.name}") for port in self.spec.inputs if port.optional}
        self.name, self.parameters = values, Parameters(values, present, names)
        self.axis = "" if operator.axis is None else axis_text(operator.axis, self.parameters)
        shared = sorted((port for port in self.spec.inputs if not port.dtypes), key=lambda port: port.optional)
        self.main_port = next(iter(shared), None)
        choosing = [port for port in self.spec.inputs if port.dtypes or port is self.main_port]
        self.typed_ports = [port for port in choosing if len({*map(value_type, port.dtypes or self.spec.dtypes)}) > 1]

    def write(self) -> str:
        """One function for the formula; more only where integer dtypes give it other steps."""
        typings = {self.typing(signature): signature for signature in reversed(self.spec.signatures)}
        bodies = {key: formula_body(self.operator, typings[key], self.parameters) for key in sorted(typings)}
        distinct = list(dict.fromkeys(bodies.values()))
        read = set(re.findall(r"\w+", re.sub(r"""(["'])(\\.|(?!\1).)*\1""", "", "\n".join(distinct))))
        offered = [self.name[port.name] for port in self.spec.inputs] + [self.name[a.name] for a in self.spec.attrs]
        parameters = [name for name in (*offered, *self.parameters.present.values(), "shape", "dtype") if name in read]
        names = {body: f"formula_{n}" if len(distinct) > 1 else "formula" for n, body in enumerate(distinct, 1)}
        parts = [f"{lay_out(call(f'def {names[body]}', *parameters), suffix=':')}\n{body}" for body in distinct]
        if len(distinct) > 1:
            table = tuple(f'"{key}": {names[body]}' for key, body in bodies.items())
            parts.append(lay_out(Group("FORMULAS = {", table, "}")))
        return "\n\n\n".join([*parts, self.entry(parameters, len(distinct) > 1)])

    def typing(self, signature: Signature) -> str:
        dtypes = [signature.inputs[self.spec.inputs.index(port)] for port in self.typed_ports]
        return " ".join("float32" if dtype.is_float else dtype.label for dtype in dtypes)

    def entry(self, parameters: list[str], chooses: bool) -> str:
        keywords = [self.keyword(attr) for attr in self.spec.attrs if self.name[attr.name] == attr.name]
        inputs = [self.name[port.name] for port in self.spec.inputs]
        head = call(f"def {golden_function(self.spec.name)}", *inputs, *["*"] * bool(keywords), *keywords, "**kwargs")
        steps = [*self.attr_steps(parameters), prefixed("shape = ", self.common_shape())]
        steps += [
            f"{name} = {self.name[port]} is not None"
            for port, name in self.parameters.present.items()
            if name in parameters
        ]
        steps += self.input_steps(parameters, chooses)
        loaded = {self.name[port.name]: self.loaded(port) for port in self.spec.inputs}
        if chooses:
            key = call("dtype_names", *(self.name[port.name] for port in self.typed_ports))
            steps.append(call("formula = FORMULAS.get", key))
        is_single = len(self.spec.outputs) == 1
        steps.append(call(f"result{'s' * (not is_single)} = formula", *(loaded.get(name, name) for name in parameters)))
        results: list[Text] = [
            call("store", "result" if is_single else f"results[{index}]", *self.output(port))
            for index, port in enumerate(self.spec.outputs)
        ]
        if any(re.search(r"(?<![\w.])dtype\b", str(text)) for text in (*steps, *results)):
            steps.insert(0, prefixed("dtype = ", self.main_dtype()))
        body = [lay_out(step, 1) for step in steps]
        return "\n".join(['@np.errstate(all="ignore")', lay_out(head, suffix=":"), *body, return_statement(results)])

    def keyword(self, attr: Attr) -> str:
        return attr.name if attr.default is None else f"{attr.name}={literal(attr.default)}"

    def attr_steps(self, parameters: list[str]) -> list[Text]:
        steps: list[Text] = []
        axes = [self.operator.axis, *(port.axis for port in self.spec.inputs)]
        for attr in self.spec.attrs:
            name = self.name[attr.name]
            if name not in parameters and attr.name not in axes:
                continue
            if name != attr.name:
                steps.append(call(f"{name} = kwargs.get", literal(attr.name), literal(attr.default)))
            if attr.is_list:
                steps.append(call(f"{name} = only_entry", name))
        return steps

    def input_steps(self, parameters: list[str], chooses: bool) -> list[Text]:
        """An absent input reads as 0."""
        steps: list[Text] = []
        for port in self.spec.inputs:
            name = self.name[port.name]
            if port.optional and (name in parameters or (chooses and port in self.typed_ports)):
                steps.append(call(f"{name} = or_zero", name, numpy_dtype(port.dtypes[0]) if port.dtypes else "dtype"))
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

    def common_shape(self) -> Text:
        def whole(rules: tuple[ShapeRule, ...]) -> Group:
            tensors = [
                call("halved", self.name[port.name], self.axis) if self.is_double(port) else self.name[port.name]
                for port in self.spec.inputs
                if port.shape in rules
            ]
            return Group("[", tuple(tensors), "]")

        if not any(port.shape is ShapeRule.BROADCAST for port in self.spec.inputs):
            for port in self.spec.inputs:
                if port.shape is ShapeRule.SAME and not (port.optional or self.is_double(port)):
                    return f"{self.name[port.name]}.shape"
        others = whole((ShapeRule.SCALAR_OR_SAME,))
        if not others.items and all(port.optional or port.shape in _NEVER_FULL for port in self.spec.inputs):
            others = whole((ShapeRule.SCALAR,))
        return call("common_shape", whole((ShapeRule.SAME, ShapeRule.BROADCAST)), *[others] * bool(others.items))

    def is_double(self, port: Port) -> bool:
        return self.operator.input_extents[port.name] is Extent.DOUBLE

    def loaded(self, port: Port) -> Text:
        value = call("load", self.name[port.name])
        if port.shape in VECTOR_RULES:
            value = call("along", value, axis_text(self.operator.vector_axis(port), self.parameters), "shape")
        if self.operator.pattern not in (Pattern.REDUCE, Pattern.SPLIT) or port.shape is ShapeRule.SCALAR:
            return value
        return call("spread", value, call("doubled", "shape", self.axis) if self.is_double(port) else "shape")

    def output(self, port: Port) -> tuple[Text, Text]:
        """Its shape and its dtype."""
        change = {Extent.DOUBLE: "doubled", Extent.ROW: "reduced" if port.keepdims else "dropped"}
        extent = self.operator.output_extents[port.name]
        shape = call(change[extent], "shape", self.axis) if extent in change else "shape"
        updated = next((each for each in self.spec.inputs if each.name == port.name), None)
        if updated and updated.dtypes:
            return shape, f"{self.name[port.name]}.dtype"
        return shape, numpy_dtype(port.dtypes[0]) if port.dtypes and not updated else "dtype"
