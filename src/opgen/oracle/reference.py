"""The value of a formula as it is written, computed with NumPy. It shares no code with the compiler."""

from collections.abc import Mapping, Sequence

import numpy as np

from opgen.language import operations
from opgen.language.graph import Node
from opgen.language.types import INTEGER_RANGES, ValueType, infer_types, value_type
from opgen.oracle import arithmetic
from opgen.oracle.arithmetic import Array, Real
from opgen.oracle.intervals import Interval
from opgen.oracle.wholes import Wholes
from opgen.space import shapes
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs
from opgen.spec.model import VECTOR_RULES, Port, ShapeRule, Signature

Tensors = Mapping[str, Array]

# Operations whose result jumps: the last bit of an operand can change it by any amount.
DECISIONS = operations.COMPARISONS | operations.PREDICATES | operations.ROUNDING | {"sign", "round_io"}


def evaluate(operator: Operator, signature: Signature, inputs: Tensors, attrs: Attrs) -> dict[str, Array]:
    """The outputs, computed step by step in float32. `inputs` leaves out absent ones, and `attrs` may omit defaults."""
    return Call(operator, signature, inputs, attrs).outputs()


class Call:
    """An operator's graph, bound to the tensors and attrs of one valid call."""

    def __init__(self, operator: Operator, signature: Signature, inputs: Tensors, attrs: Attrs) -> None:
        spec = operator.spec
        self.operator = operator
        self.signature = signature
        self.inputs = inputs
        self.attrs = shapes.with_defaults(spec, attrs)
        self.graph = operator.graph
        self.types = infer_types(self.graph.nodes, spec, signature)
        self.output_dtypes = {port.name: dtype for port, dtype in zip(spec.outputs, signature.outputs, strict=True)}
        common = shapes.common_shape(operator, {name: tensor.shape for name, tensor in inputs.items()}, attrs)
        self.output_shapes = shapes.output_shapes(operator, common, attrs)
        self.shape = common or (1,)
        self.axis = shapes.axis_index(spec, -1 if operator.axis is None else operator.axis, attrs, len(common))
        self.host_terms: set[Node] = set()
        for node in self.graph.nodes:
            is_tensor = node.op in ("input", "concat") or node.op in operations.REDUCTIONS
            if not is_tensor and self.host_terms.issuperset(node.args):
                self.host_terms.add(node)

    def outputs(self) -> dict[str, Array]:
        values: dict[Node, Array] = {}
        wholes = self.follow(self.graph.nodes, np.float32, values)
        outputs = {}
        for name, node in self.graph.outputs.items():
            dtype = self.output_dtypes[name]
            with np.errstate(all="ignore"):
                stored = Interval.exactly(arithmetic.store(values[node], self.types[node], dtype))
            outputs[name] = self.shaped(name, wholes.converted(node, value_type(dtype), stored).low).astype(dtype.numpy)
        return outputs

    def evaluate(self, real: Real = np.float32, fixed: Mapping[Node, Array] | None = None) -> dict[Node, Array]:
        """The value of every node; those in `fixed` are taken as given."""
        return self._evaluate(self.graph.nodes, real, dict(fixed or {}))

    def evaluate_host_terms(self) -> dict[Node, Array]:
        return self._evaluate([node for node in self.graph.nodes if node in self.host_terms], np.float32, {})

    def _evaluate(self, nodes: Sequence[Node], real: Real, values: dict[Node, Array]) -> dict[Node, Array]:
        self.follow(nodes, real, values)
        return values

    def follow(self, nodes: Sequence[Node], real: Real, values: dict[Node, Array]) -> Wholes:
        """Adds the nodes that `values` lacks."""
        wholes = Wholes(self, lambda node: Interval.exactly(values[node]))

        def operand(arg: Node, kind: ValueType) -> Array:
            return wholes.converted(arg, kind, Interval.exactly(arithmetic.convert(values[arg], kind, real))).low

        with np.errstate(all="ignore"):
            for node in nodes:
                if node not in values:
                    values[node] = self.step(node, list(map(operand, node.args, self.operand_types(node))), real)
                values[node] = wholes.result(node, Interval.exactly(values[node])).low
        return wholes

    def operand_types(self, node: Node) -> list[ValueType]:
        return arithmetic.operand_types(node.op, self.types[node], [self.types[arg] for arg in node.args])

    def step(self, node: Node, args: Sequence[Array], real: Real = np.float32) -> Array:
        """One node, from operands that have been converted to `operand_types`."""
        if node.op in operations.LEAVES:
            return self._leaf(node)
        if node.op == "round_io":
            main = self.signature.main
            return arithmetic.load(arithmetic.store(args[0], self.types[node.args[0]], main), main)
        if node.op in operations.REDUCTIONS:
            kind = self.types[node]
            return np.asarray(
                self._reduce(node.op, self.types[node.args[0]], self.filled(args[0])),
                real if kind is ValueType.FLOAT else None,
            )
        if node.op in operations.HALVES:
            doubled = shapes.resized(self.shape, self.axis, 2 * self.shape[self.axis])
            return np.split(np.broadcast_to(args[0], doubled), 2, self.axis)[operations.HALVES.index(node.op)]
        if node.op == "concat":
            return np.concatenate([self.filled(arg) for arg in args], self.axis)
        return arithmetic.apply(node.op, self.types[node], args, real)

    def filled(self, value: Array) -> Array:
        return np.broadcast_to(value, self.shape)

    def shaped(self, output: str, value: Array) -> Array:
        """An output's value in the shape of its tensor."""
        extent = self.operator.output_extents[output]
        with_axis = shapes.extent_shape(self.operator, extent, self.shape, self.attrs)
        return np.broadcast_to(value, with_axis).reshape(self.output_shapes[output])

    def aligned(self, port: Port) -> Array:
        """An input, shaped so that NumPy broadcasts it as the kernel should."""
        tensor = self.inputs[port.name]
        if tensor.size == 1:
            return tensor.reshape(())
        if port.shape in VECTOR_RULES:
            axis = self.operator.vector_axis(port)
            index = shapes.axis_index(self.operator.spec, axis, self.attrs, len(self.shape))
            return tensor.reshape(shapes.resized((1,) * len(self.shape), index, tensor.size))
        return tensor

    def is_one_value(self, name: str) -> bool:
        """Whether a kernel may treat this input as a scalar."""
        port = next(port for port in self.operator.spec.inputs if port.name == name)
        return port.shape is not ShapeRule.SAME and (name not in self.inputs or self.inputs[name].size == 1)

    def _leaf(self, node: Node) -> Array:
        if node.op == "present":
            return np.asarray(node.value in self.inputs)
        if node.op == "input":
            ports = zip(self.operator.spec.inputs, self.signature.inputs, strict=True)
            port, dtype = next((port, dtype) for port, dtype in ports if port.name == node.value)
            return arithmetic.load(self.aligned(port) if port.name in self.inputs else np.zeros(()), dtype)
        value = self.attrs[node.value] if node.op == "attr" else node.value
        return arithmetic.convert(np.asarray(value).reshape(()), self.types[node])

    def _reduce(self, op: str, kind: ValueType, value: Array) -> Array:
        limits = INTEGER_RANGES | {ValueType.BOOL: (0, 1), ValueType.INTEGER: (-np.inf, np.inf)}
        least, most = limits.get(kind, (-np.inf, np.inf))
        if op == "amax":
            return np.asarray(value.max(self.axis, keepdims=True, initial=least))
        if op == "amin":
            return np.asarray(value.min(self.axis, keepdims=True, initial=most))
        total = value.sum(self.axis, np.float64, keepdims=True)
        return np.asarray(total / self.shape[self.axis] if op == "mean" else total)
