"""Carries a NumPy formula over. Most are opgen's as they stand; casts and dropped axes need rewriting."""

import ast
import warnings

from opgen.dtypes import find_dtype
from opgen.spec.importers.draft import Draft
from opgen.spec.model import ShapeRule

_REDUCTIONS = ("sum", "mean", "max", "min", "amax", "amin")
_WIDE_FLOATS = ("float32", "float64", "float")


def set_numpy_formula(draft: Draft, text: str) -> None:
    """What is not rewritten stays as it is, for opgen's own parser to judge."""
    draft.formula = text
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        before = ast.dump(tree)
        rewriter = _Rewriter(draft, tree)
        tree.body = [rewriter.visit(statement) for statement in tree.body if not isinstance(statement, ast.Import)]
        if ast.dump(tree) != before:
            draft.formula, draft.source_formula = ast.unparse(tree), text
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for port in draft.outputs:
        port.keepdims = rewriter.ranks.get(port.name) != {"dropped"}
    if rewriter.mixes_ranks:
        draft.formula, draft.source_formula = "", text
        draft.notes.append("the formula combines a tensor with a reduction that drops its axis; opgen's keep theirs")
    if rewriter.reduces:
        _align_with_rows(draft)


def _align_with_rows(draft: Draft) -> None:
    """Beside a reduction, opgen has no general broadcast."""
    broadcast = [port for port in draft.inputs if port.shape is ShapeRule.BROADCAST]
    for port in broadcast:
        port.shape = ShapeRule.SAME
    what = "beside a reduction these have one shape; give `shape: vector` to those that lie along the axis"
    draft.note(what, (port.name for port in broadcast))


class _Rewriter(ast.NodeTransformer):
    """`ranks` says whether a name is made of `whole` tensors, of reductions that `dropped` an axis, or both."""

    def __init__(self, draft: Draft, tree: ast.Module) -> None:
        self.ranks = {port.name: {"whole"} for port in draft.inputs if port.shape is not ShapeRule.SCALAR}
        self.mixes_ranks = self.reduces = False
        self._draft = draft
        self._read = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
        self._dropping: set[ast.AST] = set()
        dtypes = [dtype for port in draft.inputs for dtype in port.dtypes or draft.dtypes or ()]
        self._only_floats = all(dtype.is_float for dtype in dtypes)

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        names = [target.id for target in node.targets if isinstance(target, ast.Name)]
        outputs = [port for port in self._draft.outputs if port.name in names and port.dtypes == ()]
        is_read_again = not self._read.isdisjoint(names)
        # Storing an output rounds it, so a last cast to the main dtype says nothing.
        if outputs and not is_read_again and (cast := _cast(node.value)) and self._is_main_dtype(cast[1]):
            node.value = cast[0]
        node.value = self.visit(node.value)
        ranks = self._ranks(node.value)
        self.mixes_ranks |= len(ranks) > 1
        self.ranks |= dict.fromkeys(names, ranks)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if cast := _cast(node):
            return self._converted(*cast) or node
        if _function(node) in _REDUCTIONS and isinstance(node.func, ast.Attribute):
            self.reduces = True
            self._settle_keepdims(node)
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
                return any(port.name == name and port.dtypes == () for port in self._draft.inputs)
        return self._draft.dtypes == (find_dtype(_dtype_name(dtype)),)

    def _settle_keepdims(self, call: ast.Call) -> None:
        keyword = next((one for one in call.keywords if one.arg == "keepdims"), None)
        keeps: object = None
        match keyword.value if keyword else ast.Constant(False):
            case ast.Constant(value=value):
                keeps = value
            case ast.Name(id=name):
                keeps = self._pinned(name)
        if keeps is False:
            self._dropping.add(call)
            call.keywords = [one for one in call.keywords if one is not keyword]
        elif keeps is True and keyword:
            keyword.value = ast.Constant(True)

    def _pinned(self, name: str) -> bool | None:
        """No attr changes an output's rank, so one that would is held at its default."""
        for attr in self._draft.attrs:
            if attr.name == name and isinstance(default := attr.options.get("default"), bool):
                attr.options["choices"] = [default]
                self._note_once(f"'{name}' is held at its default, since no attr can change an output's rank")
                return default
        return None

    def _ranks(self, node: ast.AST) -> set[str]:
        if node in self._dropping:
            return {"dropped"}
        if isinstance(node, ast.Name):
            return self.ranks.get(node.id, set())
        return set().union(*map(self._ranks, ast.iter_child_nodes(node)))

    def _note_once(self, note: str) -> None:
        if note not in self._draft.notes:
            self._draft.notes.append(note)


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
