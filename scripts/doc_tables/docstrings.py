"""Reads the docstrings of constants, fields and enum members, which Python does not keep."""

import ast
import inspect
from itertools import pairwise
from types import ModuleType


def docstrings(owner: ModuleType | type) -> dict[str, str]:
    tree = ast.parse(inspect.getsource(owner))
    body = tree.body[0].body if isinstance(owner, type) and isinstance(tree.body[0], ast.ClassDef) else tree.body
    found = {}
    for pair in pairwise(body):
        match pair:
            case (
                ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)),
                ast.Expr(value=ast.Constant(value=str() as text)),
            ):
                found[name] = text
    return found
