"""Lists the dead stores and unused declarations that clang-tidy finds in the bundled specs' kernel and host code.

    python benchmarks/unused.py [SPEC...]

clang reports an unused function or constant only if it is local to the file being compiled. So an operator's files are
pasted into one, in an unnamed namespace: once for the host, and once for each chip family with every instantiation of
the kernel. What several of these share is unused only if none of them uses it.
"""

import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from os.path import dirname, normpath
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from opgen.chips import Family
from opgen.emit import GRAPH_MODE, render_operator
from opgen.emit.context import Context, Style
from opgen.emit.unit_tests.kernel import dtype_macros
from opgen.resources import bundled_spec, bundled_specs
from opgen.sim.runtime import DEVICE, HOST
from opgen.space import analyze
from opgen.spec import load_spec

CHECKS = "-*,clang-analyzer-deadcode.DeadStores,clang-diagnostic-unused*,misc-unused-*-decls,bugprone-branch-clone"
WARNINGS = [
    "-Wunused",
    *(f"-Wunused-{what}" for what in ("parameter", "template", "member-function", "const-variable")),
]
# The analyzer would also follow every path, which takes minutes and finds no more dead stores.
NO_PATHS = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=1"]
PLANTED = [
    "inline void PlantedFunction() {}",
    "constexpr int PLANTED_CONSTANT = 1;",
    "template <typename U> U PlantedTemplate(U u) { return u; }",
    "__attribute__((used)) int PlantedStore(int x) { int y; y = x + 1; y = x + 2; return y; }",
]
"""Each run has to find these, or its silence would mean nothing."""
BATCH = 12
"""Operators in one run, which share the time that the simulator's headers take."""

Place = tuple[str, str, int]
"""An operator, one of its files and a line."""
Line = tuple[Place | None, str]


def pasted(name: str, files: Mapping[str, str], path: str, seen: set[str], family: Family | None) -> Iterator[Line]:
    seen.add(path)
    for number, line in enumerate(files[path].splitlines(), 1):
        header = re.match(r'#include "(.*)"', line)
        own = normpath(f"{dirname(path)}/{header[1]}") if header else ""
        is_other_family = family is not None and "/arch" in own and family.directory not in own
        if own in files and own not in seen and not is_other_family:
            yield from pasted(name, files, own, seen, family)
        elif own not in files:
            yield (name, path, number), line


def host_lines(context: Context, files: Mapping[str, str]) -> Iterator[Line]:
    seen = {context.paths.definition}
    for path in (path for path in files if path.endswith(".cpp") and not path.startswith("op_kernel")):
        if path not in seen:
            # The registrations of two families have one name.
            yield from (
                (place, re.sub(r"^IMPL_OP_OPTILING\(\w+", rf"\g<0>{len(seen)}", text))
                for place, text in pasted(context.spec.name, files, path, seen, None)
            )


def kernel_lines(context: Context, files: Mapping[str, str], family: Family) -> Iterator[Line]:
    spec, paths, kernel = context.spec, context.paths, context.kernel
    seen = {paths.tiling_key}
    yield from pasted(spec.name, files, paths.kernel, seen, family)
    keys = [
        f"{schedule}, {variant}" if kernel.variant_names else str(schedule)
        for selection in kernel.selections
        for schedule in selection.schedules
        for variant in selection.variants
    ]
    for number, signature in enumerate(spec.signatures_on(family)):
        macros = re.findall(r"-D(\w+)=(\w+)", dtype_macros(spec, signature))
        yield from ((None, line) for name, value in macros for line in (f"#undef {name}", f"#define {name} {value}"))
        yield None, f"namespace signature{number} {{"
        yield from pasted(spec.name, files, paths.kernel_entry, seen, family)
        yield None, f"__attribute__((used)) const decltype(&{spec.name}<{keys[0]}>) keys[] = {{"
        yield None, ", ".join(f"{spec.name}<{key}>" for key in keys) + "};}"


def tidy(programs: Mapping[str, list[Line]], options: list[str]) -> Iterator[tuple[Place, str]]:
    everything = [line for lines in programs.values() for line in lines]
    lines: list[Line] = [(None, text) for text in dict.fromkeys(t for _, t in everything if t.startswith("#include"))]
    for name, own in programs.items():
        body = [line for line in own if not line[1].startswith("#include")]
        lines += [(None, f"namespace {{ namespace of_{name} {{"), *body, (None, "}}")]
    planted = set(range(len(lines) + 1, len(lines) + len(PLANTED) + 1))
    lines += [(None, f"namespace {{ {text} }}") for text in PLANTED]
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "pasted.cpp")
        file.write_text("\n".join(text for _, text in lines), encoding="utf-8")
        command = ["clang-tidy", f"--checks={CHECKS}", "--quiet", str(file), "--", "-std=c++17", *WARNINGS]
        done = subprocess.run([*command, *NO_PATHS, *options], capture_output=True, text=True, check=False)
    report = done.stdout + done.stderr
    if errors := re.findall(r"(?mi)^(?:.*: )?error: .*\n.*", report):
        raise click.ClickException("\n".join(errors))
    warnings = re.findall(r"(?m)^.*pasted\.cpp:(\d+):\d+: warning: (.*)", report)
    if missed := planted - {int(number) for number, _ in warnings}:
        raise click.ClickException(f"clang-tidy misses {[lines[number - 1][1] for number in missed]}")
    for number, message in warnings:
        if place := lines[int(number) - 1][0]:
            yield place, message


def findings(names: list[str]) -> Iterator[str]:
    contexts = {name: Context(analyze(load_spec(bundled_spec(name))), Style()) for name in names}
    files = {name: render_operator(each.operator, each.style, GRAPH_MODE) for name, each in contexts.items()}
    host = {name: list(host_lines(each, files[name])) for name, each in contexts.items()}
    runs = [(host, [f"-isystem{HOST / folder}" for folder in ("", "op_common")])]
    for family in Family:
        own = (name for name in names if family in contexts[name].spec.families)
        kernels = {name: list(kernel_lines(contexts[name], files[name], family)) for name in own}
        runs.append((kernels, [f"-isystem{DEVICE}", f"-isystem{HOST}", f"-D__NPU_ARCH__={family.npu_arch}"]))
    reported = [dict(tidy(programs, options)) for programs, options in runs]
    present = [{place for lines in programs.values() for place, _ in lines} for programs, _ in runs]
    for place, message in sorted({place: text for found in reported for place, text in found.items()}.items()):
        is_everywhere = all(place in found for found, places in zip(reported, present, strict=True) if place in places)
        if is_everywhere or "unused" not in message:
            yield "{}/{}:{}: ".format(*place) + message


@click.command()
@click.argument("specs", nargs=-1)
def main(specs: tuple[str, ...]) -> None:
    names, count = list(specs or bundled_specs()), 0
    for start in range(0, len(names), BATCH):
        for finding in findings(names[start : start + BATCH]):
            print(finding, flush=True)
            count += 1
    print(f"{len(names)} operators, {count} findings")
    sys.exit(1 if count else 0)


if __name__ == "__main__":
    main()
