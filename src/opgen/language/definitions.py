"""Functions that are written in the language itself. A call is replaced by the function's lines."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

_VARIANCE = """
deviation = input - mean(input, axis)
variance = sum(deviation * deviation, axis) / max(numel(input, axis) - correction, 0)
"""
# A row with a NaN has that as its extreme, which no element equals.
_FIRST_EXTREME = """
is_extreme = input == {}(input, axis) or isnan(input)
y = amin(where(is_extreme, position(axis, input), size(axis)), axis)
"""


@dataclass(frozen=True)
class Definition:
    """The last line of `body` gives the result. The parameter `axis` stands for a set of axes."""

    parameters: tuple[str, ...]
    body: str
    defaults: Mapping[str, object] = field(default_factory=dict, compare=False)

    @classmethod
    def declared(cls, head: str, body: str) -> "Definition":
        """`head` is a name and parameters, as after Python's `def`."""
        written = [parameter.partition("=") for parameter in head.partition("(")[2].rstrip(")").split(", ")]
        defaults = {name: ast.literal_eval(default) for name, _, default in written if default}
        return cls(tuple(name for name, _, _ in written), body, defaults)

    def lines(self, call: ast.expr, written: Mapping[str, ast.expr | None]) -> list[tuple[str, ast.expr]]:
        """Each assignment, placed at the call, with names that no formula can spell.

        The parameters in `written` are no numbers, so their arguments are put in as they are.
        """
        statements = ast.parse(self.body).body
        local = {
            *self.parameters,
            *(ast.unparse(each.targets[0]) for each in statements if isinstance(each, ast.Assign)),
        }

        class Renaming(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                if isinstance(node, ast.Name) and node.id in written:
                    return written[node.id] or ast.copy_location(ast.Constant(None), call)
                if isinstance(node, ast.Name) and node.id in local:
                    node.id = local_name(node.id)
                return self.generic_visit(ast.copy_location(node, call))

        renamed = [Renaming().visit(statement) for statement in statements]
        return [(ast.unparse(each.targets[0]), each.value) for each in renamed if isinstance(each, ast.Assign)]


def local_name(name: str) -> str:
    return f"%{name}"


DEFINITIONS: Mapping[str, Definition] = {
    "softmax": Definition(("input", "axis"), "e = exp(input - amax(input, axis)); y = e / sum(e, axis)"),
    "log_softmax": Definition(("input", "axis"), "s = input - amax(input, axis); y = s - log(sum(exp(s), axis))"),
    # The stable rewrites keep the exponentials in range.
    "logsumexp": Definition(("input", "axis"), "y = log(sum(exp(input), axis))"),
    "var": Definition(("input", "axis", "correction"), _VARIANCE),
    "std": Definition(("input", "axis", "correction"), _VARIANCE + "y = sqrt(variance)"),
    "any": Definition(("input", "axis"), "y = amax(input != 0, axis) > 0"),
    "all": Definition(("input", "axis"), "y = amin(input != 0, axis) > 0"),
    "argmax": Definition(("input", "axis"), _FIRST_EXTREME.format("amax")),
    "argmin": Definition(("input", "axis"), _FIRST_EXTREME.format("amin")),
    "take": Definition(("input", "index", "axis"), "y = sum(where(position(axis) == index, input, 0), axis)"),
    "silu": Definition(("input",), "y = input * sigmoid(input)"),
    "isfinite": Definition(("input",), "y = abs(float(input)) < inf"),
    "copysign": Definition(("input", "other"), "size = abs(float(input)); y = where(signbit(other), -size, size)"),
    "masked_fill": Definition(("input", "mask", "value"), "y = where(mask, value, input)"),
    "gelu": Definition(("input", "approximate"), "y = 0.5 * input * (1 + erf(input * 0.7071067811865476))"),
}
REDUCING = frozenset({"logsumexp", "var", "std", "any", "all", "argmax", "argmin"})
"""Those that leave one value along their axes, which are all if none are named."""
TANH_GELU = Definition(
    ("input",), "y = 0.5 * input * (1 + tanh(0.7978845608028654 * (input + 0.044715 * input * input * input)))"
)
