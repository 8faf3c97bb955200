"""Registers an operator with PyTorch by running the Python half of its binding, with CPU kernels for the C++ half."""

import linecache
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import torch

from opgen.emit.binding.matching import Match, match_ports
from opgen.emit.binding.module import Target, backward_name, module_text
from opgen.emit.binding.schema import TorchOp
from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.spec.model import OpSpec


def register(
    namespace: str, operator: Operator, backward: OpSpec | str, kernel_for: Callable[[TorchOp], Callable[..., Any]]
) -> torch.library.Library:
    """A `backward` that is text says why there is none. PyTorch forgets the operator once the library is gone."""
    op = TorchOp.of(operator.spec.name, operator)
    if isinstance(backward, str):
        gradient: Match | str = backward
    else:
        gradient = match_ports(op, TorchOp.of(backward_name(op.name), analyze(backward)))
    library = torch.library.Library(namespace, "FRAGMENT")  # type: ignore[no-untyped-call]
    ops = [op, gradient.backward] if isinstance(gradient, Match) else [op]
    kernels = SimpleNamespace(**{each.name: kernel_for(each) for each in ops})

    class Builder:
        """The part of ops-nn's OpBuilder that the text uses."""

        def __init__(self, name: str) -> None:
            self.name = name

        def _ensure_initialized(self: Any) -> None:
            for each in ops:
                library.define(each.schema, tags=[torch.Tag.pt2_compliant_tag])  # type: ignore[no-untyped-call]
            self.register_meta()

        def load(self) -> SimpleNamespace:
            return kernels

    text = module_text(op, gradient, Target(namespace, "CPU", imports_builder=False))
    file = f"<{namespace}.{op.name}>"
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)  # for tracebacks
    exec(compile(text, file, "exec"), {"__name__": namespace, "OpBuilder": Builder, "get_as_library": lambda: library})
    return library
