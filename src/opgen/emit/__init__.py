"""Renders an operator's whole directory."""

from opgen.emit import aclnn, build_files, definition, formatting, host, kernel, readme, unit_tests
from opgen.emit.context import Context, Files, Style
from opgen.emit.kernel.model import KernelModel
from opgen.space.operator import Operator


def render_operator(operator: Operator, style: Style) -> Files:
    context = Context(operator, style)
    model = KernelModel(operator, context.lowered)
    files = host.files(context, model) | kernel.files(context, model)
    for part in (definition, build_files, readme, aclnn, unit_tests):
        files |= part.files(context)
    return dict(sorted(formatting.finish(files, style).items()))
