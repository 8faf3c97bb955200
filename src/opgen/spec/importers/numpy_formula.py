"""Carries a NumPy formula over. Most are opgen's as they stand; casts and dropped axes need rewriting."""

import ast
import warnings
from typing import NamedTuple

from opgen.dtypes import find_dtype
from opgen.spec.importers.draft import Draft, DraftPort
from opgen.spec.model import ShapeRule

_REDUCTIONS = ("sum", "mean", "max", "min", "amax", "amin", "var", "std", "logsumexp")
_MODULES = ("np", "numpy", "torch", "special", "scipy.special")
_WIDE_FLOATS = ("float32", "float64", "float")


class _Rank(NamedTuple):
    """A value that is reduced over `axes`, as the source writes them. `keeps` may name an attr."""

    keeps: bool | str
    axes: str


_WHOLE = _Rank(True, "")
_EVERY_AXIS = "None"


def set_numpy_formula(draft: Draft, text: str) -> None:
    """What is not rewritten stays as it is, for opgen's own parser to judge."""
    draft.formula = text
    try:
        rewriter = _rewrite(draft, text, pins_attrs=False)
        if rewriter.mixes_ranks:
            rewriter = _rewrite(draft, text, pins_attrs=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for port in draft.outputs:
        rank = rewriter.ranks.get(port.name) or _WHOLE
        # Without `keepdims`, a total is 0-d, and the arms of a choice have one shape.
        is_default = rank.keeps is True and (rank == _WHOLE or not (rank.axes == _EVERY_AXIS or rewriter.chooses))
        port.keepdims = None if is_default else rank.keeps
    if rewriter.mixes_ranks:
        draft.formula, draft.source_formula = "", text
        draft.notes.append("the formula combines a tensor with a reduction that drops its axis; opgen's keep theirs")


def _rewrite(draft: Draft, text: str, pins_attrs: bool) -> "_Rewriter":
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
    before = ast.dump(tree)
    rewriter = _Rewriter(draft, tree, pins_attrs)
    tree.body = [rewriter.visit(statement) for statement in tree.body if not isinstance(statement, ast.Import)]
    draft.formula, draft.source_formula = (text, "") if ast.dump(tree) == before else (ast.unparse(tree), text)
    return rewriter


class _Rewriter(ast.NodeTransformer):
    """`ranks` has what NumPy makes of each name's axes; None for a scalar, which suits any.

    With `pins_attrs`, an attr that is passed as `keepdims` is held at its default.
    """

    def __init__(self, draft: Draft, tree: ast.Module, pins_attrs: bool) -> None:
        self.ranks: dict[str, _Rank | None] = {
            port.name: _WHOLE for port in draft.inputs if port.shape is not ShapeRule.SCALAR and not port.type
        }
        self.mixes_ranks = self.chooses = False
        self._draft = draft
        self._pins_attrs = pins_attrs
        self._read = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
        self._reductions: dict[ast.AST, _Rank] = {}
        dtypes = [dtype for port in draft.inputs for dtype in port.dtypes or draft.dtypes or ()]
        self._only_floats = all(dtype.is_float for dtype in dtypes)

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        names = [target.id for target in node.targets if isinstance(target, ast.Name)]
        outputs = [port for port in self._draft.outputs if port.name in names and _has_main_dtype(port)]
        is_read_again = not self._read.isdisjoint(names)
        # Storing an output rounds it, so a last cast to the main dtype says nothing.
        if outputs and not is_read_again and (cast := _cast(node.value)) and self._is_main_dtype(cast[1]):
            node.value = cast[0]
        node.value = self.visit(node.value)
        self.ranks |= dict.fromkeys(names, self._rank(node.value))
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if cast := _cast(node):
            return self._converted(*cast) or node
        if _function(node) in _REDUCTIONS and isinstance(node.func, ast.Attribute):
            self._settle_reduction(node, is_method=ast.unparse(node.func.value) not in _MODULES)
        return node

    def _converted(self, value: ast.expr, dtype: ast.expr) -> ast.expr | None:
        is_exact = self._only_floats or isinstance(value, ast.Constant)
        if _dtype_name(dtype) in _WIDE_FLOATS:
            self._note_once("casts to float32 or float64 are left out: opgen computes floats in float32")
            return value if is_exact else ast.BinOp(value, ast.Mult(), ast.Constant(1.0))
        if self._only_floats and self._is_main_dtype(dtype):
            return ast.Call(ast.Name("round_io"), [value], [])
        return None

    def _is_main_dtype(self, dtype: ast.expr) -> bool:
        match dtype:
            case ast.Attribute(value=ast.Name(id=name), attr="dtype"):
                return any(port.name == name and _has_main_dtype(port) for port in self._draft.inputs)
        return self._draft.dtypes == (find_dtype(_dtype_name(dtype)),)

    def _settle_reduction(self, call: ast.Call, is_method: bool) -> None:
        keywords = {one.arg: one for one in call.keywords}
        axes = [*call.args[not is_method :], *(keywords[name].value for name in ("axis", "dim") if name in keywords)]
        if _function(call) in ("var", "std") and keywords.keys().isdisjoint(("ddof", "correction")):
            call.keywords.append(ast.keyword("ddof", ast.Constant(0)))
        keyword = keywords.get("keepdims")
        keeps: bool | str | None = None
        match keyword.value if keyword else ast.Constant(False):
            case ast.Constant(value=bool() as value):
                keeps = value
            case ast.Name(id=name):
                keeps = self._flag(name)
        if keeps is None:
            return
        self._reductions[call] = _Rank(keeps, ast.unparse(axes[0]) if axes else _EVERY_AXIS)
        if keeps is True and keyword:
            keyword.value = ast.Constant(True)
        else:
            call.keywords = [one for one in call.keywords if one is not keyword]

    def _flag(self, name: str) -> bool | str | None:
        """The name of a bool attr, or the value at which it is held."""
        for attr in (attr for attr in self._draft.attrs if attr.name == name and attr.options["type"] == "bool"):
            if not self._pins_attrs:
                return name
            if isinstance(default := attr.options.get("default"), bool):
                attr.options["choices"] = [default]
                self._note_once(f"'{name}' is held at its default, since it changes the rank of more than an output")
                return default
        return None

    def _rank(self, node: ast.AST) -> _Rank | None:
        if isinstance(node, ast.Name):
            return self.ranks.get(node.id)
        children = [self._rank(child) for child in ast.iter_child_nodes(node)]
        ranks = set(filter(None, children))
        if isinstance(node, ast.IfExp) and len(ranks) > 1 and not children[0]:
            self.chooses = True
            ranks.discard(_WHOLE)
        drops = any(rank.keeps is not True for rank in ranks)
        self.mixes_ranks |= drops and len(ranks) > 1
        if (reduced := self._reductions.get(node)) is None:
            return min(ranks, key=lambda rank: (rank != _WHOLE, rank.axes == _EVERY_AXIS, str(rank)), default=None)
        if reduced == _Rank(False, _EVERY_AXIS):
            return None
        # NumPy numbers the axes anew after it drops some, and drops only those of this reduction.
        self.mixes_ranks |= drops or (reduced.keeps is not True and not ranks <= {_WHOLE, _Rank(True, reduced.axes)})
        return reduced

    def _note_once(self, note: str) -> None:
        if note not in self._draft.notes:
            self._draft.notes.append(note)


def _has_main_dtype(port: DraftPort) -> bool:
    return port.dtypes == () and not port.dtype_of


def _function(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _dtype_name(dtype: ast.expr) -> str:
    return ast.unparse(dtype).strip("'").rpartition(".")[2]


def _cast(node: ast.expr) -> tuple[ast.expr, ast.expr] | None:
    """The value and the dtype of `v.astype(d)` or `np.float32(v)`."""
    match node:
        case ast.Call(func=ast.Attribute(value=value, attr="astype"), args=[dtype]):
            return value, dtype
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np"), attr="float32" | "float64") as dtype, args=[value]):
            return value, dtype
    return None
