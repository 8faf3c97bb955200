"""The operator's own tests, in the forms that ops-nn's build and CI run. The API's are in `emit/aclnn`."""

from functools import partial

from opgen.emit import samples
from opgen.emit.context import Context, Files
from opgen.emit.host.planning import describe_planning
from opgen.emit.layout import Layout
from opgen.emit.sample_values import Ordinary, ordinary_values
from opgen.emit.unit_tests import host, kernel
from opgen.emit.unit_tests.cases import Case
from opgen.emit.unit_tests.data_scripts import data_view
from opgen.emit.unit_tests.golden import Golden, golden_view
from opgen.emit.unit_tests.python_text import assignment
from opgen.emit.unit_tests.ranges import range_cases, range_table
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
    values = ordinary_values(operator, samples.plain_signature(spec))
    golden = golden_view(operator)
    # ops-nn runs a table that lies in the folder itself on every chip.
    arch = f"/{spec.families[0].directory}" if len(spec.families) == 1 else ""
    own = [each for each in spec.signatures if not spec.is_on(spec.families[0], each)]
    tables = {f"/{spec.families[-1].directory}": own} | {arch: list(spec.shared_signatures)}
    return {
        **_host_files(context),
        **_kernel_files(context, golden, values),
        **golden_file(context, golden),
        **{
            f"{SYSTEM_DIRECTORY}{folder}/ttk_kernel_{spec.name}.csv": system_tests(operator, values, signatures)
            for folder, signatures in tables.items()
            if signatures
        },
    }


def golden_file(context: Context, golden: Golden) -> Files:
    return context.render("tests/golden.py.j2", GOLDEN, golden=golden, assignment=assignment)


def _host_files(context: Context) -> Files:
    spec, operator = context.spec, context.operator
    render = partial(context.render, attrs=host.attr_parameters(spec))
    stem = f"{HOST_DIRECTORY}/test_{spec.name}"
    return {
        **({} if context.in_ops_math else render("tests/op_host.cmake.j2", f"{HOST_DIRECTORY}/CMakeLists.txt")),
        **render("tests/tiling.cpp.j2", f"{stem}_tiling.cpp", cases=host.tiling_cases(operator)),
        **render("tests/infershape.cpp.j2", f"{stem}_infershape.cpp", cases=host.inference_cases(operator)),
    }


def _kernel_files(context: Context, golden: Golden, values: Ordinary) -> Files:
    spec, calls = context.spec, kernel.kernel_calls(context.operator)
    signature = calls[0].signature
    ranges = range_cases(context.operator, signature)
    tabled = [Case(label, signature, each.call) for label, each in ranges.items()]
    render = partial(
        context.render,
        signature=signature,
        planning=describe_planning(context),
        cases=[kernel.describe_case(spec, case) for case in (*calls, *tabled)],
        place=place_in_repository(spec, context.style.layout),
        products=";".join(kernel.PRODUCTS[soc] for soc in spec.socs),
        macros=kernel.dtype_macros(spec, signature),
        data=data_view(spec, calls, golden, values),
        assignment=assignment,
    )
    scripts = f"{KERNEL_DIRECTORY}/{spec.name}_data"
    return {
        **render(f"tests/op_kernel{'_math' * context.in_ops_math}.cmake.j2", f"{KERNEL_DIRECTORY}/CMakeLists.txt"),
        **render("tests/kernel.cpp.j2", f"{KERNEL_DIRECTORY}/test_{spec.name}.cpp"),
        **render("tests/gen_data.py.j2", f"{scripts}/gen_data.py"),
        **render("tests/compare_data.py.j2", f"{scripts}/compare_data.py"),
        f"{scripts}/ranges.txt": range_table(spec, ranges),
    }
