"""Compiles an operator against an installed CANN toolkit's headers. Nothing is linked or run."""

import os
import platform
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from opgen.check.static.declarations import Declaration, read_definition
from opgen.check.static.functions import Function, find_functions
from opgen.check.static.keys import selected_keys
from opgen.check.static.source import Directory
from opgen.chips import Family, Soc
from opgen.dtypes import find_dtype
from opgen.errors import InputError, Position, Problem
from opgen.sim.build import in_parallel
from opgen.sim.compiler import Compiler, find_compiler
from opgen.sim.sources import enclosing_repository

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
    *("compiler/tikcpp/tikcfw", "compiler/tikcpp/tikcfw/impl", "compiler/tikcpp/tikcfw/interface"),
)
_CHECKOUT_DIRECTORIES = (
    *(".", "common/inc", "common/stub/op_api", "third_party/opbase/include", "third_party/opbase/pkg_inc"),
    *("third_party/opbase/include/op_common", "third_party/opbase/include/op_common/op_host"),
)
_CHIP_MACROS = {
    Family.MEMORY: ("__CCE_AICORE__=220", "__DAV_C220__", "__DAV_C220_VEC__"),
    Family.REGISTER: ("__CCE_AICORE__=310", "__DAV_C310__", "__DAV_C310_VEC__"),
}
# A real build generates these for each operator.
_KERNEL_PRELUDE = """\
#define ASCENDC_TPL_KERNEL
#include "kernel_operator.h"
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(Struct, name, from) Struct name; __builtin_memcpy(&name, from, sizeof(Struct))
#endif
"""
_HELPER_HEADER = re.compile(r"(?:op_common|aclnn_kernels|atvoss|log|op_host|op_api|util)/[\w/]+\.h")
_ERROR = re.compile(r"^(?P<file>.+?):(?P<line>\d+):(?P<column>\d+): +(?:(?:fatal )?error: (?P<message>.*))?", re.M)


@dataclass(frozen=True)
class NotCompiled(Problem):
    """A file that needs headers which the toolkit does not ship. That is no fault of the operator."""


@dataclass(frozen=True)
class _Job:
    """With `text`, the compiler reads that instead of `file`."""

    label: str
    file: Path
    options: tuple[str, ...]
    text: str = ""


def compile_with_toolkit(
    directory: Path,
    cann: Path,
    socs: Sequence[Soc] = (),
    *,
    includes: Sequence[Path] = (),
    progress: Callable[[str], None] | None = None,
) -> list[Problem]:
    """The first error of each file, kernel dtype and chip family. Empty `socs` means all of the definition's."""
    toolkit = _Toolkit(cann, directory.resolve(), includes)
    operator = Directory(directory.resolve())
    definition = read_definition(operator)
    if definition is None:
        return [Problem("no definition is registered", Position(str(directory / "op_host")), "add OP_ADD(<Op>)")]
    chosen = [soc for soc in socs or Soc if soc.label in definition.chips]
    jobs = list(_host_jobs(operator, definition, toolkit))
    problems: list[Problem] = []
    if toolkit.has("tikicpulib.h"):
        for family in dict.fromkeys(soc.family for soc in chosen):
            jobs += _kernel_jobs(operator, definition, toolkit, family)
    else:
        message = f"the kernel was not compiled: {cann} has no CPU debug headers (tools/cpudebug)"
        problems.append(NotCompiled(message, fix="install the toolkit's asc-tools component"))
    compiler = find_compiler()

    def compile_one(job: _Job) -> Problem | None:
        if progress:
            progress(f"compiling {job.label} against the toolkit")
        return _compile(compiler, job, operator.path)

    # The same mistake usually shows for every dtype.
    failures = {(found.position, found.message): found for found in in_parallel(compile_one, jobs) if found}
    return problems + list(failures.values())


class _Toolkit:
    def __init__(self, root: Path, operator: Path, includes: Sequence[Path]) -> None:
        self._roots = (root, root / f"{platform.machine()}-linux")
        self._helpers = [Path(path) for path in includes]
        # Inside an ops-nn checkout, its own helper headers are at hand.
        if checkout := enclosing_repository(operator):
            self._helpers += [checkout / name for name in _CHECKOUT_DIRECTORIES]
        if not self.has("register/op_def_registry.h"):
            fix = "give the directory that set_env.sh exports as ASCEND_HOME_PATH, such as /usr/local/Ascend/cann"
            raise InputError(f"{root} is not a CANN toolkit: it has no include/register/op_def_registry.h", fix=fix)

    def _directories(self, names: Sequence[str]) -> list[Path]:
        return [root / name for name in names for root in self._roots if (root / name).is_dir()]

    def has(self, header: str) -> bool:
        return any((path / header).is_file() for path in self._directories(_HOST_DIRECTORIES + _DEVICE_DIRECTORIES))

    def options(self, standard: str, names: Sequence[str], helpers: bool = True) -> tuple[str, ...]:
        paths = self._directories(names) + (self._helpers if helpers else [])
        return (f"-std={standard}", "-D_GLIBCXX_USE_CXX11_ABI=0", *(f"-I{path}" for path in paths))


def _host_jobs(operator: Directory, definition: Declaration, toolkit: _Toolkit) -> Iterator[_Job]:
    source = definition.source
    yield _Job(operator.name_of(source), source.path, toolkit.options("c++11", ["include"], helpers=False))
    own = [f"-I{operator.path / name}" for name in ("op_host", "op_api", "op_host/op_api")]
    options = (*toolkit.options("c++17", _HOST_DIRECTORIES), "-DLOG_CPP", *own)
    patterns = ["op_host/**/*.cpp", "op_graph/*.cpp", "op_graph/*_proto.h", "op_api/*.cpp"]
    if operator.api_files:  # else the example needs the header that the build generates
        patterns.append("examples/**/test_aclnn_*.cpp")
    for other in operator.files(*patterns):
        if other is not source:
            # An installed header is included as aclnnop/<name>; here it is still beside its source.
            text = (
                re.sub(r'(#include ")aclnnop/(?=aclnn_)', r"\1", other.text) if "examples" in other.path.parts else ""
            )
            yield _Job(operator.name_of(other), other.path, options, text and _line_mark(other.path) + text)


def _kernel_jobs(operator: Directory, definition: Declaration, toolkit: _Toolkit, family: Family) -> Iterator[_Job]:
    entry = _find_entry(operator, family)
    if entry is None:
        return
    # Taking an address instantiates the entry for that key.
    uses = [f"auto* key{n} = &{entry.name}<{', '.join(key)}>;\n" for n, key in enumerate(selected_keys(operator))]
    text = f"{_KERNEL_PRELUDE}{_line_mark(entry.source.path)}{entry.source.text}\n{''.join(uses)}"
    macros = [f"__NPU_ARCH__={family.npu_arch}", *_CHIP_MACROS[family], "ASCENDC_CPU_DEBUG=1", "__CCE_KT_TEST__=1"]
    options = toolkit.options("c++17", _DEVICE_DIRECTORIES + _HOST_DIRECTORIES)
    inputs = [port.name for port in definition.inputs]
    names = inputs + [port.name + ("_ref" if port.name in inputs else "") for port in definition.outputs]
    columns = [port.dtypes for port in (*definition.inputs, *definition.outputs)]
    for signature in dict.fromkeys(zip(*columns, strict=False)):
        dtypes = [dtype for name in signature if (dtype := find_dtype(name))]
        if len(dtypes) != len(names):
            continue  # a dtype that opgen has no device name for
        ports = [
            macro
            for name, dtype in zip(map(str.upper, names), dtypes, strict=True)
            for macro in (f"DTYPE_{name}={dtype.device}", f"ORIG_DTYPE_{name}={dtype.ge}", f"FORMAT_{name}=FORMAT_ND")
        ]
        label = f"the {family.directory} kernel for {', '.join(dict.fromkeys(map(str, dtypes)))}"
        yield _Job(label, entry.source.path, (*options, *(f"-D{macro}" for macro in macros + ports)), text)


def _find_entry(operator: Directory, family: Family) -> Function | None:
    """Where an operator has an entry for each family, the newer one is in `_apt.cpp` or under `arch35`."""
    sources = operator.files("op_kernel/**/*.cpp")
    entries = [function for source in sources for function in find_functions(source) if function.is_entry]

    def suits(entry: Function) -> bool:
        is_newer = re.search(r"_apt\.cpp|arch35/", operator.name_of(entry.source)) is not None
        return is_newer == (family is Family.REGISTER)

    return max(entries, key=suits, default=None)


def _line_mark(path: Path) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", str(path))
    return f'#line 1 "{escaped}"\n'


def _compile(compiler: Compiler, job: _Job, directory: Path) -> Problem | None:
    with TemporaryDirectory(prefix="opgen-toolkit-") as scratch:
        file = Path(scratch, job.file.name) if job.text else job.file
        if job.text:
            file.write_text(job.text, encoding="utf-8")
        done = compiler.run(["-fsyntax-only", "-w", *job.options, f"-iquote{job.file.parent}", "-x", "c++", str(file)])
    if done.returncode == 0:
        return None
    output = done.stderr
    places = list(_ERROR.finditer(output))
    error = next((place for place in places if place["message"]), None)
    if error is None:
        return Problem(f"the compiler failed on {job.label}: {output.strip()[-400:]}", Position(str(job.file)))
    # An error inside a vendor's template is reported at the operator's line that led to it.
    own = next((place for place in (error, *places) if Path(place["file"]).is_relative_to(directory)), error)
    position = Position(os.path.normpath(own["file"]), int(own["line"]), int(own["column"]))
    missing = re.match(r"'?([^':]+)(?:: No such file|' file not found)", error["message"])
    if missing and _HELPER_HEADER.fullmatch(missing[1]):
        fix = "it comes with opbase or ops-nn; add the directory that holds it with --include"
        return NotCompiled(f"not compiled, since the toolkit has no {missing[1]}", position, fix)
    return Problem(error["message"], position, f"found while compiling {job.label} against the toolkit")
