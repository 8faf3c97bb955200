"""The operator's own tests, in the forms that ops-nn's build and CI run. The API's are in `emit/aclnn`."""

from functools import partial

from opgen.emit import samples
from opgen.emit.context import Context, Files
from opgen.emit.layout import Layout
from opgen.emit.sample_values import sample_values
from opgen.emit.unit_tests.golden import golden_view
from opgen.emit.unit_tests.python_text import assignment
from opgen.emit.unit_tests.system import system_tests
from opgen.spec.model import OpSpec

HOST_DIRECTORY = "tests/ut/op_host"
KERNEL_DIRECTORY = "tests/ut/op_kernel"
SYSTEM_DIRECTORY = "tests/st"
GOLDEN = "tests/assets/golden.py"


def place_in_repository(spec: OpSpec, layout: Layout) -> str:
    """The operator's directory from the root of ops-nn, where the kernel test looks for its scripts."""
    return "experimental/" * (layout is Layout.EXPERIMENTAL) + f"{spec.category}/{spec.name}"


def files(context: Context) -> Files:
    spec, operator = context.spec, context.operator
    values = sample_values(operator, samples.plain_signature(spec), samples.sample_call(operator))
    golden = golden_view(operator)
    render = partial(context.render, assignment=assignment)
    result = render("tests/golden.py.j2", GOLDEN, golden=golden)
    # ops-nn runs a table in the folder itself on every chip.
    arch = f"/{spec.families[0].directory}" if len(spec.families) == 1 else ""
    result[f"{SYSTEM_DIRECTORY}{arch}/ttk_kernel_{spec.name}.csv"] = system_tests(operator, values)
    return result
