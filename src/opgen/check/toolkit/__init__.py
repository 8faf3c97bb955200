"""Compiles an operator against an installed CANN toolkit's headers. Nothing is linked or run."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from opgen.check.toolkit.installation import Toolkit, toolkit_from_environment
from opgen.check.toolkit.jobs import Job, host_jobs, kernel_jobs
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import Position, Problem
from opgen.lint.declarations import read_definition
from opgen.lint.source import Directory
from opgen.sim.build import in_parallel
from opgen.sim.compiler import find_compiler

__all__ = ["NotCompiled", "Toolkit", "compile_with_toolkit", "toolkit_from_environment"]

_HELPER_HEADER = re.compile(
    r"(?:op_common|aclnn_kernels|atvoss|log|op_host|op_api|util|\.\./inc)/[\w/]+\.h|(?:aclnn|error)_util\.h"
)
_PLACE = re.compile(r"^(?P<file>.+?):(?P<line>\d+):(?P<column>\d+): +(?:(?:fatal )?error: (?P<message>.*))?", re.M)


@dataclass(frozen=True)
class NotCompiled(Problem):
    """A file that needs headers which the toolkit does not ship. That is no fault of the operator."""


def compile_with_toolkit(
    directory: Path,
    toolkit: Toolkit,
    socs: Sequence[Soc] = (),
    dtypes: Collection[DType] = (),
    progress: Callable[[str], None] = lambda _: None,
) -> list[Problem]:
    """The first error of each file, kernel dtype and chip family. No `socs` or `dtypes` means all that are defined."""
    operator = Directory(directory.resolve())
    definition = read_definition(operator)
    if definition is None:
        return [Problem("no definition is registered", Position(str(directory / "op_host")), "add OP_ADD(<Op>)")]
    jobs = list(host_jobs(operator, definition, toolkit))
    skipped = _why_no_kernel(operator, toolkit)
    if not skipped:
        for family in dict.fromkeys(soc.family for soc in socs or Soc if soc.label in definition.chips):
            jobs += kernel_jobs(operator, definition, toolkit, family, dtypes)
    with TemporaryDirectory(prefix="opgen-toolkit-") as scratch:
        found = _Compilation(jobs, operator.path, Path(scratch), progress).run()
    # The same mistake usually shows for every dtype.
    failures = {(problem.position, problem.message): problem for problem in reversed(found) if problem}
    return [*filter(None, [skipped]), *reversed(failures.values())]


def _why_no_kernel(operator: Directory, toolkit: Toolkit) -> NotCompiled | None:
    if not toolkit.compiles_kernels:
        message = f"the kernel was not compiled: {toolkit.root} has no CPU debug headers (tools/cpudebug)"
        return NotCompiled(message, fix="install the toolkit's asc-tools component")
    if any(source.calls("GET_TILING_DATA") for source in operator.kernel_files):
        message = "the kernel was not compiled: GET_TILING_DATA needs the struct that only CANN's build generates"
        return NotCompiled(message, fix="use GET_TILING_DATA_WITH_STRUCT on a plain struct")
    return None


@dataclass(frozen=True)
class _Compilation:
    jobs: Sequence[Job]
    directory: Path
    scratch: Path
    progress: Callable[[str], None]

    def run(self) -> list[Problem | None]:
        firsts = {job.options: job for job in self.jobs if job.prelude}
        preludes = dict(zip(firsts, in_parallel(self._precompile, firsts.values()), strict=True))
        return in_parallel(lambda job: self._compile(job, preludes.get(job.options)), self.jobs)

    def _precompile(self, job: Job) -> Path:
        """The kernel API takes ten times as long to read as a kernel. If this fails, each job reads it and says why."""
        self.progress("reading the toolkit's kernel API")
        header = self.scratch / f"{self.jobs.index(job)}.h"
        header.write_text(job.prelude, encoding="utf-8")
        find_compiler().run(["-w", *job.options, "-x", "c++-header", str(header), "-o", f"{header}.gch"])
        return header

    def _compile(self, job: Job, prelude: Path | None) -> Problem | None:
        self.progress(f"compiling {job.label} against the toolkit")
        file = self.scratch / f"{self.jobs.index(job)}.cpp" if job.text else job.file
        if job.text:
            file.write_text(job.text, encoding="utf-8")
        options = [*job.options, f"-iquote{job.file.parent}", *(["-include", str(prelude)] if prelude else [])]
        done = find_compiler().run(["-fsyntax-only", "-w", *options, "-x", "c++", str(file)])
        return _first_error(job, done.stderr, self.directory) if done.returncode else None


def _first_error(job: Job, output: str, directory: Path) -> Problem:
    places = list(_PLACE.finditer(output))
    error = next((place for place in places if place["message"]), None)
    if error is None:
        return Problem(f"the compiler failed on {job.label}: {output.strip()[-400:]}", Position(str(job.file)))
    # An error inside a vendor's template is reported at the operator's line that led to it.
    own = next((place for place in (error, *places) if Path(place["file"]).is_relative_to(directory)), error)
    position = Position(os.path.normpath(own["file"]), int(own["line"]), int(own["column"]))
    missing = re.match(r"'?([^':]+)(?:: No such file|' file not found)", error["message"])
    if missing and _HELPER_HEADER.fullmatch(missing[1]):
        fix = "it comes with opbase or ops-nn; name a checkout of each with --include"
        return NotCompiled(f"not compiled, since the toolkit has no {missing[1]}", position, fix)
    return Problem(error["message"], position, f"found while compiling {job.label} against the toolkit")
