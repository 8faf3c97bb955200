"""The dtype of each output, from those of the inputs."""

from opgen.emit.binding.dialects import Dialect
from opgen.emit.binding.schema import TorchOp
from opgen.emit.unit_tests.python_text import Text
from opgen.spec.model import Port


def leader(op: TorchOp) -> Port | None:
    """The input that shows the call's main dtype."""
    return next((port for port in op.inputs if not (port.dtypes or port.optional)), None)


def dtype_arms(op: TorchOp, output: Port, dialect: Dialect) -> list[tuple[str, Text]]:
    """As the arms of a `Choice`. An absent input counts as having its first dtype, or with `same` the main one."""
    spec, shown = op.operator.spec, leader(op)
    for attr in (attr for attr in spec.attrs if attr.name == output.dtype_attr):
        # An API without the attr takes it from the first port that follows it.
        first = spec.following(attr.name)[0]
        hidden = dialect.dtype_of(first) if first in op.inputs else dialect.dtype(attr.dtypes[0])
        return [("", dialect.names[attr.name] if attr in op.attrs else hidden)]
    main = dialect.dtype_of(shown) if shown else dialect.dtype(spec.dtypes[0])
    source = next((port for port in spec.inputs if port.name == output.dtype_of), output)
    usual = dialect.dtype(source.dtypes[0]) if source.dtypes and not source.beside_main else main
    if source is output or not source.dtypes:
        return [("", usual)]
    tied = [port for port in op.inputs if source.name in (port.name, port.dtype_of)]
    if required := next((port for port in tied if not port.optional), None):
        return [("", dialect.dtype_of(required))]
    return [*((dialect.is_present(port), dialect.dtype_of(port)) for port in tied), ("", usual)]
