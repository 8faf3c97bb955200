"""The Python half of the binding. `opgen.torch` runs the same text, with the simulator in place of the C++ half."""

import builtins
import keyword
import textwrap
from dataclasses import dataclass

from opgen.emit.binding.autograd import describe_autograd
from opgen.emit.binding.dialects import Python
from opgen.emit.binding.list_autograd import describe_list_autograd
from opgen.emit.binding.matching import Match
from opgen.emit.binding.meta import list_meta_body, meta_body, restored_defaults
from opgen.emit.binding.schema import TorchOp
from opgen.emit.context import render_template
from opgen.emit.helpers import used_only
from opgen.emit.unit_tests.python_text import INDENT, call, lay_out
from opgen.spec.model import MAX_RANK, MAX_TENSORS

_IMPORTED = {"ctypes", "math", "torch", "forward_ad", "impl", "get_as_library"}
_IMPORTED |= {"OpBuilder", "Optional", "Sequence", "Tensor"}


@dataclass(frozen=True)
class Kernels:
    """An operator's meta kernel and that of its device, each with its first line."""

    op: TorchOp
    meta: tuple[str, ...]
    device: tuple[str, ...]


@dataclass(frozen=True)
class Target:
    """Where the operator is registered. Without `imports_builder`, whoever runs the text supplies the builder."""

    namespace: str = "cann_ops_nn"
    dispatch_key: str = "PrivateUse1"
    imports_builder: bool = True


def backward_name(name: str) -> str:
    """No spec's name starts with an underscore, so the backward spec can have a binding of its own too."""
    return f"_{name}_backward"


def function_name(name: str) -> str:
    """The public function, which must not hide anything that the module uses."""
    return name + "_" * (name in _IMPORTED or hasattr(builtins, name) or keyword.iskeyword(name))


def module_text(op: TorchOp, gradient: Match | str, target: Target, summary: str = "") -> str:
    """A `gradient` that is text says why there is none."""
    ops = [op, gradient.backward] if isinstance(gradient, Match) else [op]
    dialects = [Python({name: name for name in each.names}) for each in ops]
    autograd = (describe_list_autograd if op.operator.spec.has_lists else describe_autograd)(op, gradient, dialects[0])
    public = lay_out(op.signature(f"def {function_name(op.name)}", annotated=True), 0, ":")
    text = render_template(
        "torch_extension/operator.py.j2",
        op=op,
        spec=op.operator.spec,
        target=target,
        max_rank=MAX_RANK,
        max_tensors=MAX_TENSORS,
        kernels=[_kernels(each, python) for each, python in zip(ops, dialects, strict=True)],
        autograd=autograd,
        autograd_head=lay_out(op.signature(f"def _{op.name}_autograd"), 0, ":"),
        public=public,
        public_call=lay_out(op.call(f"return _OPS.{op.name}"), 1),
        typing=[name for name in ("Optional", "Sequence") if f"{name}[" in public],
        summary=_docstring_text(summary),
        backward=gradient.backward.operator.spec.name if isinstance(gradient, Match) else "",
    )
    return used_only(text)


def _kernels(op: TorchOp, python: Python) -> Kernels:
    describe_meta = list_meta_body if op.operator.spec.has_lists else meta_body
    stem = op.name.removeprefix("_")
    launch = call(f"return _builder.load().{op.name}", *(each.name for each in op.parameters))
    return Kernels(
        op,
        (lay_out(op.signature(f"def _{stem}_meta"), 0, ":"), *describe_meta(op, python)),
        (lay_out(op.signature(f"def _{stem}_launch"), 0, ":"), *restored_defaults(op), lay_out(launch, 1)),
    )


def _docstring_text(text: str) -> str:
    """Short lines that cannot end the docstring."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    lines = textwrap.wrap(" ".join(printable.split()), 80)
    return f"\n{INDENT}".join(line.replace("\\", "\\\\").replace('"', '\\"') for line in lines)
