"""Where an installed toolkit, and the checkouts that come with it, keep their headers."""

import os
import platform
from collections.abc import Sequence
from pathlib import Path

from opgen.errors import InputError
from opgen.sim.sources import enclosing_repository

HOME_VARIABLE = "ASCEND_HOME_PATH"

_HOST_DIRECTORIES = (
    *("include", "include/aclnn", "include/aclnnop", "include/exe_graph", "include/op_common"),
    *("include/op_common/op_host", "pkg_inc", "pkg_inc/base", "pkg_inc/runtime", "pkg_inc/profiling", "pkg_inc/aicpu"),
    *("pkg_inc/op_common", "asc/include", "ascendc/include/highlevel_api"),
)
# Some of the vendor's relative #includes resolve only from a directory as deep as adv_api/matmul.
_DEVICE_DIRECTORIES = (
    *("tools/cpudebug/include", "tools/tikicpulib/lib/include", "asc", "asc/include/adv_api"),
    *("asc/include/adv_api/matmul", "asc/include/basic_api", "asc/include/simt_api", "asc/include/utils"),
    *("asc/impl/adv_api", "asc/impl/basic_api", "asc/impl/c_api", "asc/impl/simt_api", "asc/impl/utils"),
    *("asc/impl", "asc/include/basic_api/reg_compute", "asc/impl/basic_api/reg_compute"),
    *("compiler/tikcpp/tikcfw", "compiler/tikcpp/tikcfw/impl", "compiler/tikcpp/tikcfw/interface"),
)
# Those of a checkout of ops-nn or opbase, which may itself hold opbase's.
_CHECKOUT_DIRECTORIES = (
    *(".", "common/inc", "common/inc/op_api", "common/inc/op_host", "common/stub/op_api"),
    *("include", "include/op_common", "include/op_common/op_host", "pkg_inc", "pkg_inc/op_common"),
)


def toolkit_from_environment() -> Path | None:
    """The toolkit whose `set_env.sh` this shell has read."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) if home else None


class Toolkit:
    """`includes` are folders of helper headers, or checkouts of ops-nn and opbase."""

    def __init__(self, root: Path, operator: Path, includes: Sequence[Path] = ()) -> None:
        self.root = root
        checkouts = [*includes, *filter(None, [enclosing_repository(operator.resolve())])]
        checkouts += [checkout / "third_party/opbase" for checkout in checkouts]
        self._helpers = _existing([checkout / name for checkout in checkouts for name in _CHECKOUT_DIRECTORIES])
        if not self._has("register/op_def_registry.h"):
            raise InputError(
                f"{root} is not a CANN toolkit: it has no include/register/op_def_registry.h",
                fix=f"give --cann or {HOME_VARIABLE} the folder of set_env.sh, such as /usr/local/Ascend/cann",
            )

    @property
    def compiles_kernels(self) -> bool:
        """A host compiler can read a kernel only through the CPU debug headers."""
        return self._has("tikicpulib.h")

    @property
    def definition_options(self) -> tuple[str, ...]:
        return _options("c++11", self._directories(["include"]))

    @property
    def host_options(self) -> tuple[str, ...]:
        return (*_options("c++17", self._directories(_HOST_DIRECTORIES) + self._helpers), "-DLOG_CPP")

    @property
    def kernel_options(self) -> tuple[str, ...]:
        return _options("c++17", self._directories(_DEVICE_DIRECTORIES + _HOST_DIRECTORIES) + self._helpers)

    def _directories(self, names: Sequence[str]) -> list[Path]:
        roots = (self.root, self.root / f"{platform.machine()}-linux")
        return _existing([root / name for name in names for root in roots])

    def _has(self, header: str) -> bool:
        return any((path / header).is_file() for path in self._directories(_HOST_DIRECTORIES + _DEVICE_DIRECTORIES))


def _existing(paths: Sequence[Path]) -> list[Path]:
    return [path for path in paths if path.is_dir()]


def _options(standard: str, directories: Sequence[Path]) -> tuple[str, ...]:
    return (f"-std={standard}", "-D_GLIBCXX_USE_CXX11_ABI=0", *(f"-I{path}" for path in directories))
