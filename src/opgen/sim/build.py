"""Compiles and links through the cache."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from typing import Literal, TypeVar

from opgen.sim.cache import Cache, digest
from opgen.sim.compiler import find_compiler
from opgen.sim.diagnostics import compile_error
from opgen.sim.includes import included_files
from opgen.sim.types import Progress

CPP = Path(__file__).resolve().parent / "cpp"

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Step = Literal["compile", "preprocess", "precompile"]
_STEPS: dict[_Step, tuple[str, tuple[str, ...]]] = {
    "compile": (".o", ("-c", "-x", "c++")),
    "preprocess": (".ii", ("-E", "-P", "-x", "c++")),
    "precompile": (".h.gch", ("-x", "c++-header")),
}


@dataclass(frozen=True)
class Unit:
    """One run of the compiler: the `prelude` header (precompiled), then `sources` in order, then `text`."""

    sources: tuple[Path, ...]
    flags: tuple[str, ...]
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    prelude: str = ""
    text: str = ""
    label: str = ""

    def __str__(self) -> str:
        return self.label or self.sources[-1].name


class _SourcesChanged(Exception):
    """A file was edited while it was being compiled, so the result does not belong under its key."""


class Builder:
    """`roots` names the folders whose location must not matter. Built files know them only as `/@<name>`."""

    def __init__(self, roots: Mapping[str, Path], progress: Progress | None = None) -> None:
        self.compiler = find_compiler()
        self.cache = Cache()
        self._progress = progress or (lambda _: None)
        self._progress_lock = Lock()
        named = {"simulator": CPP, "cache": self.cache.directory, **roots}
        # Of nested folders the innermost counts, and the compiler takes the last one that matches.
        self._roots = sorted(
            ((f"{path}/", f"/@{name}/") for name, path in named.items()), key=lambda root: len(root[0])
        )

    def compile(self, units: Sequence[Unit]) -> list[Path]:
        return in_parallel(lambda unit: self._build(unit, "compile"), units)

    def preprocess(self, unit: Unit) -> str:
        return self._build(unit, "preprocess").read_text(encoding="utf-8", errors="replace")

    def link(self, label: str, inputs: Sequence[Path], flags: Sequence[str]) -> Path:
        arguments = [*map(str, inputs), *flags]
        name = digest(self.compiler.identity, arguments) + (".so" if "-shared" in flags else ".bin")
        return self.cache.get(name, lambda output: self._run(label, [*arguments, "-o", str(output)]))

    def real_path(self, path: str) -> str:
        """Undoes the renaming of roots in a path that a built file reports."""
        for real, alias in self._roots:
            if path.startswith(alias):
                return os.path.realpath(real + path.removeprefix(alias))
        return path

    def is_users(self, path: str) -> bool:
        """Whether this is a file of the operator or its helpers, and not the simulator's or the system's."""
        portable = self._portable(path)
        return portable.startswith("/@") and not portable.startswith(("/@simulator/", "/@cache/"))

    def _portable(self, path: str) -> str:
        for real, alias in reversed(self._roots):
            if path.startswith(real):
                return alias + path.removeprefix(real)
        return path

    def _key(self, unit: Unit, step: _Step) -> str:
        preludes = [folder / unit.prelude for folder in unit.include_dirs] if unit.prelude else []
        files = included_files([*preludes, *unit.sources], unit.include_dirs)
        contents = [(self._portable(path), checksum) for path, checksum in files]
        order = [self._portable(str(source)) for source in unit.sources]
        return digest(self.compiler.identity, step, unit.flags, unit.defines, unit.prelude, unit.text, order, contents)

    def _build(self, unit: Unit, step: _Step) -> Path:
        suffix, options = _STEPS[step]

        def make(output: Path) -> None:
            if step == "compile":
                with self._progress_lock:
                    self._progress(f"compiling {unit}")
            self._run(
                str(unit), [*self._arguments(unit, step), *options, str(self._main_file(unit)), "-o", str(output)]
            )
            if output.name != self._key(unit, step) + suffix:
                raise _SourcesChanged

        while True:
            try:
                return self.cache.get(self._key(unit, step) + suffix, make)
            except _SourcesChanged:
                continue

    def _main_file(self, unit: Unit) -> Path:
        return self.cache.text_file(unit.text, ".cpp") if unit.text else unit.sources[-1]

    def _arguments(self, unit: Unit, step: _Step) -> list[str]:
        arguments = [*unit.flags, *(f"-D{define}" for define in unit.defines)]
        arguments += [f"-I{folder}" for folder in unit.include_dirs]
        arguments += [f"-ffile-prefix-map={real}={alias}" for real, alias in self._roots]
        if not self.compiler.is_clang:
            # Otherwise the kernels of different dtypes, once loaded together, would share their inline variables.
            arguments.append("-fno-gnu-unique")
        if unit.prelude and step != "precompile":
            arguments += ["-include", str(self._precompiled(unit)) if step == "compile" else unit.prelude]
        for source in unit.sources if unit.text else unit.sources[:-1]:
            arguments += ["-include", str(source)]
        return arguments

    def _precompiled(self, unit: Unit) -> Path:
        """A header beside its precompiled form, which the compiler takes whenever the unit's macros allow it."""
        text = f"#include <{unit.prelude}>\n"
        own_folders = tuple(folder for folder in unit.include_dirs if folder.is_relative_to(CPP))
        prelude = replace(unit, sources=(), include_dirs=own_folders, defines=(), text=text, label=unit.prelude)
        if self.compiler.is_clang:
            # clang refuses a precompiled header whose files have moved or been touched, whatever they hold.
            return self.cache.text_file(text, ".h")
        return self.cache.get(self._build(prelude, "precompile").stem, lambda path: path.write_text(text))

    def _run(self, subject: str, arguments: Sequence[str]) -> None:
        result = self.compiler.run(arguments)
        if result.returncode != 0:
            raise compile_error(subject, result.stderr, self.is_users)


def in_parallel(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)
