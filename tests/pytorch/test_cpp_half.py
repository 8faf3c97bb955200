"""A standalone repository's wheel: its Python calls its C++, which calls the aclnn API on the simulator.

Only torch_npu and the build on the first call are stand-ins; card/stand_in.h says how.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from opgen import api
from opgen.chips import Soc
from opgen.sim import Program, open_operator
from opgen.sim.aclnn import INCLUDE, SimulatedApi
from opgen.sim.compiler import find_compiler

torch = pytest.importorskip("torch")

HERE = Path(__file__).parent
PACKAGE = "cann_ops_nn_my_ops"
STAND_INS = (
    "torch/extension.h",
    "torch_npu/csrc/core/npu/DeviceUtils.h",
    "torch_npu/csrc/core/npu/NPUFormat.h",
    "torch_npu/csrc/core/npu/NPUStream.h",
    "torch_npu/csrc/framework/OpCommand.h",
)
# PyTorch's headers are most of the cost, so the wrappers share one compilation.
WRAPPERS = """\
#define TORCH_EXTENSION_NAME my_ops_rms_norm
#include "csrc/rms_norm.cpp"
#undef TORCH_EXTENSION_NAME
#define TORCH_EXTENSION_NAME my_ops_mixer
#include "csrc/mixer.cpp"
#undef TORCH_EXTENSION_NAME
#define TORCH_EXTENSION_NAME my_ops_list_totals
#include "csrc/list_totals.cpp"

template <typename... Parameters>
constexpr bool TAKES_DOUBLE = cann_ops_nn::norm::Takes<aclnnStatus(Parameters..., uint64_t*, aclOpExecutor**),
                                                       std::tuple<aclTensor*, double>>::value;
static_assert(TAKES_DOUBLE<const aclTensor*, double>);
static_assert(!TAKES_DOUBLE<const aclTensor*, float> && !TAKES_DOUBLE<const aclTensor*, int64_t>);
static_assert(!TAKES_DOUBLE<const aclScalar*, double> && !TAKES_DOUBLE<const aclTensor*>);
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def unpacked_wheel(root, site):
    api.init(root)
    with (root / "opgen.yaml").open("a") as settings:
        settings.write("torch: true\n")
    for name in ("mixer", "list_totals"):
        shutil.copy(HERE / "specs" / f"{name}.yaml", root / "specs")
    api.gen(["rms_norm", "mixer", "list_totals"], folder=root)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    build = [root / "build.sh", "--torch_extension", "--no-build-isolation", "--no-index"]
    subprocess.run(build, check=True, env=os.environ | {"PATH": path})
    (wheel,) = (root / "dist").glob(f"{PACKAGE}-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)


def compiled_wrappers(site, operators, scratch):
    """One library with the wrappers, the operators' APIs and host code, and the simulated runtime."""
    for header in STAND_INS:
        write(scratch / header, '#include "stand_in.h"\n')
    pytorch = Path(torch.__file__).parent
    headers = [scratch, HERE / "card", site / PACKAGE, site / PACKAGE / "common", INCLUDE, pytorch / "include"]
    headers += [sysconfig.get_path("include")]
    objects = []
    for operator in operators:
        folder = operator.directory / "op_host" / "op_api"
        headers.append(folder)
        objects += operator._builder.compile(SimulatedApi(operator, folder)._units)
        objects += [*operator._host_objects, operator._runtime.library]
    library, source = scratch / "wrappers.so", write(scratch / "wrappers.cpp", WRAPPERS)
    arguments = ["-std=c++20", "-shared", "-fPIC", "-w", source, *(f"-I{folder}" for folder in headers)]
    arguments += [*dict.fromkeys(objects), f"-L{pytorch / 'lib'}", "-lc10", "-ltorch_cpu", "-ltorch_python"]
    built = find_compiler().run([*map(str, arguments), "-o", str(library)])
    assert built.returncode == 0, built.stderr[:6000]
    return library


def test_the_wheel_reaches_the_api_with_the_right_values(tmp_path):
    root, site, toolkit = tmp_path / "my_ops", tmp_path / "site", tmp_path / "cann"
    unpacked_wheel(root, site)
    write(site / "torch_npu" / "__init__.py", "")
    (toolkit / "opp" / "vendors" / "my_ops" / "op_api").mkdir(parents=True)
    with ExitStack() as stack:
        folders = sorted((root / "generated").iterdir())
        operators = [stack.enter_context(open_operator(folder, Soc.ASCEND910B)) for folder in folders]
        library = compiled_wrappers(site, operators, tmp_path / "build")
        # A process asks for a kernel by its dtypes alone, so the number of ports has to tell the operators apart.
        settings = {len(each.definition.inputs + each.definition.outputs): each._setting for each in operators}
        assert len(settings) == 4
        setting = replace(settings[4], find_kernel=lambda dtypes, key: settings[len(dtypes)].find_kernel(dtypes, key))
        result = Program(Path(sys.executable), setting).run(
            [HERE / "card" / "calls.py", library], env={"PYTHONPATH": str(site), "ASCEND_HOME_PATH": str(toolkit)}
        )
    assert result.stdout == "all calls gave the right values\n", result.stderr
