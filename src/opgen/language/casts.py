"""Reads the dtypes that a formula's casts name.

Floats are all computed in float32, so a value has a dtype only in PyTorch's sense: that of its input or its last cast.
"""

import ast
from collections.abc import Callable, Mapping

from opgen.dtypes import BY_CODE, DType, Floats, find_dtype
from opgen.errors import InputError, suggest
from opgen.language import spellings
from opgen.language.graph import Node
from opgen.language.syntax import Source, dotted_name
from opgen.spec.model import AttrDtype, CastTarget, OpSpec, Port

_METHODS = {"float": DType.FLOAT32, "half": DType.FLOAT16, "bfloat16": DType.BFLOAT16, "bool": DType.BOOL}
_METHODS |= {"char": DType.INT8, "byte": DType.UINT8, "short": DType.INT16, "int": DType.INT32, "long": DType.INT64}
_NAMED = {"long": DType.INT64, "int": DType.INT32, "short": DType.INT16, "bool_": DType.BOOL}
_WIDE = ("double", "float64")
_WITH_DTYPE = ("to", "type", "astype")


def float_limits(dtype: DType) -> dict[str, float]:
    """The fields of `torch.finfo`."""
    assert isinstance(dtype.values, Floats)
    eps = 2.0 ** (1 - dtype.values.digits)
    tiny = 2.0**dtype.values.least_exponent / eps
    return {"max": dtype.values.most, "min": dtype.values.least, "eps": eps, "tiny": tiny, "smallest_normal": tiny}


class DTypeReader:
    """`input_name` gives the input that an expression names, if it does, and `make` builds a node."""

    def __init__(
        self, spec: OpSpec, source: Source, input_name: Callable[[ast.expr], str | None], make: Callable[..., Node]
    ) -> None:
        self._attrs = {attr.name: attr for attr in spec.attrs if attr.dtypes}
        self.named: dict[str, CastTarget] = {name: AttrDtype(name) for name in self._attrs}
        self._of_values: dict[str, set[CastTarget]] = {}
        self._spec = spec
        self._source = source
        self._input_name = input_name
        self._make = make
        self._inputs = {port.name: port for port in spec.inputs}
        self._ports = {port.name: port for port in spec.outputs} | self._inputs

    def assign(self, values: Mapping[str, ast.AST]) -> None:
        self._of_values |= {name: self._met_in(value) for name, value in values.items()}
        self.named = {name: target for name, target in self.named.items() if name not in values}

    def is_dtype(self, at: ast.expr) -> bool:
        match at:
            case ast.Attribute(value=owner, attr=name):
                is_named = name in (*_NAMED, *_WIDE) or find_dtype(name) is not None
                return name == "dtype" or (is_named and dotted_name(owner) in spellings.MODULES)
        return isinstance(at, ast.Name) and at.id in self.named

    def dtype(self, at: ast.expr) -> CastTarget:
        match at:
            case ast.Attribute(value=value, attr="dtype"):
                return self.of(value)
            case ast.Name(id=name) if name in self.named:
                return self.named[name]
            case ast.Attribute(attr=name) | ast.Constant(value=str() as name):
                if name in _WIDE:
                    raise self._too_wide(at)
                if found := _NAMED.get(name) or find_dtype(name):
                    return found
        fix = f"write x.dtype, or torch. and one of: {', '.join(map(str, DType))}"
        raise self._error(at, "this is not a dtype that formulas have", fix)

    def of(self, value: ast.expr) -> CastTarget:
        """The dtype that PyTorch gives the value. An output has its port's until it is assigned, or by an attr."""
        port = self._ports.get(dotted_name(value))
        if port and (port.dtype_attr or port.name not in self._of_values):
            return self._of_port(port)
        met = self._met_in(value)
        floats = {target for target in met if any(dtype.is_float for dtype in self.choices(target))}
        met = {DType.FLOAT32} if DType.FLOAT32 in met else floats or met
        if len(met) != 1:
            message = "this value has no one dtype: it comes from several, or from no tensor"
            raise self._error(value, message, "name an input's, as in x.dtype")
        return met.pop()

    def choices(self, target: CastTarget) -> tuple[DType, ...]:
        if isinstance(target, DType):
            return (target,)
        if isinstance(target, AttrDtype):
            return self._attrs[target.name].dtypes
        return self._spec.dtypes if target is None else self._inputs[target].dtypes or self._spec.dtypes

    def cast(self, call: ast.Call) -> tuple[ast.expr, CastTarget] | None:
        """The operand and the dtype, if the call is a cast."""
        if not isinstance(call.func, ast.Attribute) or dotted_name(call.func.value) in spellings.MODULES:
            return None
        operand, method = call.func.value, call.func.attr
        given = [*call.args, *(each.value for each in call.keywords if each.arg in ("dtype", "other"))]
        if method == "double":
            raise self._too_wide(call)
        if method in _METHODS and not given:
            return operand, _METHODS[method]
        if method not in (*_METHODS, *_WITH_DTYPE, "type_as"):
            return None
        if len(given) != 1 or method in _METHODS:
            fix = "write v.float(), v.to(dtype) or v.type_as(x)"
            raise self._error(call, f"wrong arguments for {method}", fix)
        is_value = isinstance(given[0], ast.Name) and not self.is_dtype(given[0])
        return operand, self.of(given[0]) if method == "type_as" or is_value else self.dtype(given[0])

    def equal(self, left: ast.expr, right: ast.expr) -> Node:
        target = self.dtype(left)
        if isinstance(target, AttrDtype) and (numbered := BY_CODE.get(getattr(right, "value", -1))):
            return self._has_dtype(left, target, numbered)
        if not isinstance(dtype := self.dtype(right), DType):
            raise self._error(right, "a dtype is compared with a named one", "write x.dtype == torch.float16")
        return self._has_dtype(left, target, dtype)

    def _has_dtype(self, at: ast.expr, target: CastTarget, dtype: DType) -> Node:
        choices = self.choices(target)
        if dtype not in choices or len(choices) == 1:
            return self._make(at, "const", value=dtype in choices)
        if isinstance(target, AttrDtype) and self.varies_in_kernel(target):
            sides = self._make(at, "attr", value=target.name), self._make(at, "const", value=dtype.names.code)
            return self._make(at, "eq", *sides)
        return self._make(at, "has_dtype", value=(self._shown(at, target), dtype))

    def _shown(self, at: ast.expr, target: CastTarget) -> CastTarget:
        """The main dtype as that of an input."""
        sharing = (port.name for port in self._spec.inputs if not port.dtypes and not port.optional)
        if (shown := target or next(sharing, None)) is None:
            raise self._error(at, "no required input has the main dtype", "remove one input's own 'dtypes'")
        return shown

    def varies_in_kernel(self, target: CastTarget) -> bool:
        """Whether it is an attr that no port follows, so that a combination of dtypes leaves it open."""
        return isinstance(target, AttrDtype) and not self._spec.following(target.name)

    def for_each(self, at: ast.expr, target: CastTarget, term: Callable[[DType], Node]) -> Node:
        """The term of whichever dtype the call has."""
        *others, last = self.choices(target)
        result = term(last)
        for dtype in reversed(others):
            result = self._make(at, "where", self._has_dtype(at, target, dtype), term(dtype), result)
        return result

    def largest(self, at: ast.expr) -> Node:
        """`max_of(at)`"""
        port = self._ports.get(dotted_name(at))
        if port is None and not self.is_dtype(at):
            raise self._error(at, "max_of takes a port or a dtype", suggest(ast.unparse(at)[:80], self._ports))
        target = self._of_port(port) if port else self.dtype(at)
        if len(self.choices(target)) == 1 or self.varies_in_kernel(target):
            return self.for_each(at, target, lambda dtype: self._make(at, "const", value=dtype.values.most))
        return self._make(at, "max_of", value=self._shown(at, target))

    def limit(self, at: ast.Attribute, target: CastTarget) -> Node:
        choices = self.choices(target)
        if not all(dtype.is_float for dtype in choices):
            raise self._error(
                at, "finfo takes a float dtype, and this may be another", "write max_of(port), or the number"
            )
        if at.attr not in (fields := float_limits(choices[0])):
            raise self._error(at, f"finfo has no '{at.attr}' here", suggest(at.attr, fields))
        return self.for_each(at, target, lambda dtype: self._make(at, "const", value=float_limits(dtype)[at.attr]))

    def _met_in(self, value: ast.AST) -> set[CastTarget]:
        """The dtypes that meet in an expression. Iterative, since formulas can be long chains."""
        met: set[CastTarget] = set()
        pending = [value]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Name) and node.id in self._of_values:
                met |= self._of_values[node.id]
            elif isinstance(node, ast.expr) and (name := self._input_name(node)):
                met.add(self._of_port(self._inputs[name]))
            elif isinstance(node, ast.Compare):
                met.add(DType.BOOL)
            elif isinstance(node, ast.Call) and (stated := self._stated(node)):
                met |= stated
            elif isinstance(node, ast.Call):
                receiver = [node.func.value] if isinstance(node.func, ast.Attribute) else []
                is_number = getattr(node.func, "attr", "") in ("size", "numel") or dotted_name(node.func) == "max_of"
                pending += [] if is_number else [*receiver, *node.args]
                pending += node.keywords
            elif not (isinstance(node, ast.Attribute) and node.attr == "shape"):
                pending += ast.iter_child_nodes(node)
        return met

    def _stated(self, call: ast.Call) -> set[CastTarget]:
        """A mistake in a cast is reported where the cast is built."""
        try:
            if cast := self.cast(call):
                return {cast[1]}
            if dotted_name(call.func) == "round_io":
                return {None}
            return {self.dtype(each.value) for each in call.keywords if each.arg == "dtype"}
        except InputError:
            return {DType.FLOAT32}

    def _of_port(self, port: Port) -> CastTarget:
        if len(port.dtypes) <= 1:
            return next(iter(port.dtypes), None)
        return AttrDtype(port.dtype_attr) if port.dtype_attr else port.dtype_of or port.name

    def _too_wide(self, at: ast.expr) -> InputError:
        return self._error(at, "formulas compute floats in float32, not float64", "use .float()")

    def _error(self, at: ast.expr, message: str, fix: str) -> InputError:
        return InputError(message, self._source.position(at), fix)
