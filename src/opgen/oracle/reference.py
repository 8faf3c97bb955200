"""The value of a formula as it is written, computed with NumPy. It shares no code with the compiler."""

from collections.abc import Mapping, Sequence

import numpy as np

from opgen.language import operations
from opgen.language.axes import listed
from opgen.language.graph import Node
from opgen.language.types import INTEGER_RANGES, ValueType, infer_types, value_type
from opgen.oracle import arithmetic
from opgen.oracle.arithmetic import Array, Real
from opgen.oracle.intervals import Interval
from opgen.oracle.runs import Fold, Runs
from opgen.oracle.wholes import Wholes
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, CallShapes, resized, with_defaults
from opgen.spec.model import ROW_RULES, ShapeRule, Signature

Tensors = Mapping[str, Array]

# Operations whose result jumps: the last bit of an operand can change it by any amount.
DECISIONS = operations.COMPARISONS | operations.PREDICATES | operations.ROUNDING | {"sign", "round_io"}
DECISIONS |= operations.DIVISIONS
# Operations that change where values lie, and no value.
MOVES = frozenset({*operations.HALVES, "concat", "expand_as"})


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
        self.attrs = with_defaults(spec, attrs)
        self.graph = operator.graph
        self.types = infer_types(self.graph.nodes, spec, signature)
        self.output_dtypes = {port.name: dtype for port, dtype in zip(spec.outputs, signature.outputs, strict=True)}
        self.shapes = CallShapes.of(operator, {name: tensor.shape for name, tensor in inputs.items()}, attrs)
        self._runs = {whole: Runs(self.shapes, whole) for whole in (False, True)}
        self.output_shapes = self.shapes.outputs
        self.host_terms = operator.spreads.on_host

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
                    values[node] = self.step(node, [operand(*each) for each in self.operands(node)], real)
                values[node] = wholes.result(node, Interval.exactly(values[node])).low
        return wholes

    def operands(self, node: Node) -> list[tuple[Node, ValueType]]:
        """The arguments whose values the node reads, with the type that each is converted to."""
        args = operations.operands_of(node.op, node.args)
        kinds = arithmetic.operand_types(node.op, self.types[node], [self.types[arg] for arg in args])
        return list(zip(args, kinds, strict=True))

    def step(self, node: Node, args: Sequence[Array], real: Real = np.float32) -> Array:
        """One node, from operands that have been converted as `operands` says."""
        if node.op in operations.LEAVES:
            return self._leaf(node)
        if node.op == "round_io":
            dtype = self.operator.spec.cast_dtype(node.value, self.signature)
            return arithmetic.load(arithmetic.store(args[0], self.types[node.args[0]], dtype), dtype)
        if node.op == "size" and node not in self.host_terms:
            return self.folded(node, lambda ones, axes: [ones[0].sum(axes, keepdims=True)], np.ones((), np.int64))[0]
        if node.op == "size":
            return np.asarray(self.shapes.count(node), np.int64)
        if node.op == "position":
            return self.positions(node)
        if node.op in operations.REDUCTIONS:
            kind = self.types[node.args[0]]
            (result,) = self.folded(node, lambda terms, axes: [_reduce(node.op, kind, terms[0], axes)], args[0])
            return np.asarray(result, real if self.types[node] is ValueType.FLOAT else None)
        if node.op in MOVES:
            return self.moved(node, args)
        return arithmetic.apply(node.op, self.types[node], args, real)

    def positions(self, node: Node) -> Array:
        return self._runs[False].numbered(self.shapes.covered(node)[0], self.operator.spreads.over[node].axes)

    def folded(self, node: Node, fold: Fold, *values: Array) -> Sequence[Array]:
        """What `fold` makes of a reduction's operand, given as `values`, once that has every term that counts."""
        runs = self._runs[any(self.operator.spreads.of[each].whole for each in (node, *node.args))]
        tensors = [runs.closed(value, self.shapes.covered(node)[0]) for value in values]
        return runs.folded(fold, tensors, self.operator.spreads.over[node].axes)

    def moved(self, node: Node, args: Sequence[Array]) -> Array:
        """A value stays at size 1 along the other axes where it does not vary, so that a reduction counts it once."""
        if node.op == "expand_as":
            return args[0]
        joins = node.op == "concat"
        if self.operator.runs:
            constant = self.operator.spreads.of[node].constant & ~listed(node.value)
            args = [self._runs[not joins].closed(arg, self.shapes.reduced(constant, not joins)) for arg in args]
        return self._runs[joins].opened(self._parted_or_joined(node, args))

    def _parted_or_joined(self, node: Node, args: Sequence[Array]) -> Array:
        (axis,) = self.shapes.indices(listed(node.value))
        shape = np.broadcast_shapes((1,) * self.shapes.rank, *(arg.shape for arg in args))
        length = self.shapes.shape(whole=node.op != "concat")[axis]
        filled = [np.broadcast_to(arg, resized(shape, axis, length)) for arg in args]
        if node.op == "concat":
            pairs = np.stack(filled, axis + self.shapes.interleaves)
            return pairs.reshape(resized(shape, axis, 2 * length))
        side = operations.HALVES.index(node.op)
        if self.shapes.interleaves:
            return filled[0][(slice(None),) * axis + (slice(side, None, 2),)]
        return np.split(filled[0], 2, axis)[side]

    def shaped(self, output: str, value: Array) -> Array:
        """An output's value in the shape of its tensor."""
        runs = self._runs[self.shapes.case.outputs[output].whole]
        return runs.closed(value, self.shapes.kept(output)).reshape(self.output_shapes[output])

    def aligned(self, name: str) -> Array:
        """An input, shaped so that NumPy broadcasts it as the kernel should."""
        tensor = self.inputs[name]
        runs = self._runs[self.operator.inputs[name].whole]
        return runs.opened(tensor.reshape(() if tensor.size == 1 else self.shapes.aligned(name)))

    def is_one_value(self, name: str) -> bool:
        """Whether a kernel may treat this input as a scalar, or as one value a row."""
        rule = self.operator.inputs[name].port.shape
        is_single = name not in self.inputs or self.inputs[name].size == 1
        return rule in ROW_RULES or (rule is not ShapeRule.SAME and is_single)

    def _leaf(self, node: Node) -> Array:
        if node.op == "present":
            return np.asarray(node.value in self.inputs)
        if node.op == "has_dtype":
            return np.asarray(self.operator.spec.cast_dtype(node.value[0], self.signature) is node.value[1])
        if node.op == "max_of":
            largest = self.operator.spec.cast_dtype(node.value, self.signature).values.most
            return arithmetic.convert(np.asarray(largest), self.types[node])
        if node.op == "input":
            ports = zip(self.operator.spec.inputs, self.signature.inputs, strict=True)
            port, dtype = next((port, dtype) for port, dtype in ports if port.name == node.value)
            return arithmetic.load(self.aligned(port.name) if port.name in self.inputs else np.zeros(()), dtype)
        if node.op == "entry":
            name, index = node.value
            return arithmetic.convert(np.asarray(np.take(self.attrs[name], index)), self.types[node])
        value = self.attrs[node.value] if node.op == "attr" else node.value
        return arithmetic.convert(np.asarray(value).reshape(()), self.types[node])


def _reduce(op: str, kind: ValueType, value: Array, axes: tuple[int, ...]) -> Array:
    limits = INTEGER_RANGES | {ValueType.BOOL: (0, 1), ValueType.INTEGER: (-np.inf, np.inf)}
    least, most = limits.get(kind, (-np.inf, np.inf))
    if op == "amax":
        return np.asarray(value.max(axes, keepdims=True, initial=least))
    if op == "amin":
        return np.asarray(value.min(axes, keepdims=True, initial=most))
    if op == "prod":
        return np.asarray(value.prod(axes, np.float64, keepdims=True))
    total = value.sum(axes, np.float64, keepdims=True)
    return np.asarray(total / arithmetic.count(value, axes) if op == "mean" else total)
