"""What ops-nn's CMake would silently leave out. It finds sources by glob, and reads the definition as text."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from opgen.chips import Family, Soc
from opgen.cmake import Command, read_commands
from opgen.errors import Position, Problem, suggest
from opgen.lint.cmake import check_syntax
from opgen.lint.declarations import Declaration
from opgen.lint.source import Directory
from opgen.lint.unit_tests import check_unit_test_build

_ACLNN_TYPES = ("aclnn", "aclnn_inner", "aclnn_exclude", "no_need_aclnn")
_HERE = re.compile(r"\$\{CMAKE_CURRENT_(?:SOURCE|LIST)_DIR\}")


def check_build(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    for source in directory.files("**/CMakeLists.txt"):
        yield from check_syntax(source.path)
    build_files = directory.files("CMakeLists.txt", "op_host/CMakeLists.txt")
    # Where op_host has a CMakeLists.txt, the root's is not run.
    used = "op_host/CMakeLists.txt" if directory.files("op_host/CMakeLists.txt") else "CMakeLists.txt"
    modules = read_commands(directory.path / used, "add_modules_sources", "add_all_modules_sources")
    others = [command.name for source in build_files for command in read_commands(source.path)]
    if modules:
        yield from _check_registration(definition, modules[0])
        yield from _check_api_kind(directory, definition, modules[0])
        yield from _check_host_dtypes(definition, modules[0])
        yield from _check_kernel_sources(directory, definition)
        yield from _check_sources(directory, definition, modules[0])
        yield from check_unit_test_build(directory, definition)
    elif build_files and not any(name.startswith(("add_sources", "npu_op_")) for name in others):
        message = "nothing here calls add_modules_sources, so the build leaves the operator out"
        yield build_files[-1].problem(0, message, "register it in this file")
    elif not build_files and definition.source.is_generated:
        position = Position(str(directory.path / "CMakeLists.txt"))
        yield Problem("this file is missing, so the build leaves the operator out", position, "run `opgen gen`")
    if modules and not directory.files("CMakeLists.txt"):
        message = "without a CMakeLists.txt in the operator's root, only op_host is built"
        yield modules[0].problem("", message, "add one that adds each subdirectory")


def _check_registration(definition: Declaration, modules: Command) -> Iterator[Problem]:
    is_short_form = modules.name.startswith("add_all")
    if definition.stem not in modules["OPTYPE"] and (modules["OPTYPE"] or not is_short_form):
        message = (
            f"OPTYPE {' '.join(modules['OPTYPE']) or 'is missing, and'} does not select {definition.source.path.name}"
        )
        yield modules.problem("OPTYPE", message, f"use the file's stem, {definition.stem}")
    if len(modules["COMPUTE_UNIT"]) != len(modules["TILING_DIR"]):
        message = "COMPUTE_UNIT and TILING_DIR differ in length"
        yield modules.problem("TILING_DIR", message, "give one directory for each chip")


def _check_api_kind(directory: Directory, definition: Declaration, modules: Command) -> Iterator[Problem]:
    kinds = modules["ACLNNTYPE"]
    for kind in set(kinds) - set(_ACLNN_TYPES):
        yield modules.problem("ACLNNTYPE", f"there is no ACLNNTYPE '{kind}'", suggest(kind, _ACLNN_TYPES))
    if not kinds:
        yield modules.problem("ACLNNTYPE", "the call has no ACLNNTYPE", f"add one of: {', '.join(_ACLNN_TYPES)}")
    generated_api = f"aclnn{definition.op_type}GetWorkspaceSize"
    if kinds == ["aclnn"] and any(api.calls(generated_api) for api in directory.api_files):
        message = f"the build would generate {generated_api}, which op_api already defines"
        yield modules.problem("ACLNNTYPE", message, "use ACLNNTYPE aclnn_exclude")
    elif kinds in (["aclnn"], ["aclnn_inner"]) and any(api.is_generated for api in directory.api_files):
        yield modules.problem("ACLNNTYPE", "the build would generate a second API", "use ACLNNTYPE aclnn_exclude")
    elif kinds == ["no_need_aclnn"] and directory.kernel_files:
        message = "no_need_aclnn makes the build skip the definition, and so the kernel"
        yield modules.problem("ACLNNTYPE", message, "use ACLNNTYPE aclnn_exclude")
    elif kinds != ["aclnn"] and not directory.api_files:
        for page in (page for page in directory.files("docs/aclnn*.md") if page.is_generated):
            message = f"neither the build nor op_api provides {page.path.stem}"
            yield modules.problem("ACLNNTYPE", message, "use ACLNNTYPE aclnn")


def _check_host_dtypes(definition: Declaration, modules: Command) -> Iterator[Problem]:
    """A generated operator has to build on CANN 8; a hand-written one may be meant for later versions."""
    meets_cann_8 = any(soc.label in definition.chips for soc in Soc if soc.family is Family.MEMORY)
    if not (meets_cann_8 and definition.source.is_generated and {"aclnn", "aclnn_inner"} & {*modules["ACLNNTYPE"]}):
        return
    for port in definition.inputs:
        if len(set(port.dtypes)) > 1 and any(call.name == "ValueDepend" for call in port.settings):
            message = f"CANN 8 writes no API for '{port.name}', which has ValueDepend and several dtypes"
            yield definition.source.problem(port.offset, message, "list only DT_INT64")


def _check_kernel_sources(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    files = directory.files("CMakeLists.txt", "op_kernel/CMakeLists.txt")
    for kernel in (command for file in files for command in read_commands(file.path, "add_kernel_sources")):
        for name in kernel["KERNEL_SRC"]:
            if not (directory.path / "op_kernel" / f"{name.removesuffix('.cpp')}.cpp").is_file():
                yield kernel.problem("KERNEL_SRC", f"op_kernel/{name} does not exist", "name the kernel's entry file")
        for chip in sorted(set(kernel["COMPUTE_UNITS"]) & {soc.label for soc in Soc} - definition.chips.keys()):
            message = f"the kernel is built for {chip}, which the definition does not have"
            yield kernel.problem("COMPUTE_UNITS", message, f'add AddConfig("{chip}", ...) there, or remove it here')


def _check_sources(directory: Directory, definition: Declaration, modules: Command) -> Iterator[Problem]:
    tiling_directories = dict(zip(modules["COMPUTE_UNIT"], modules["TILING_DIR"], strict=False))
    listed = " ".join(word for command in read_commands(Path(modules.position.file)) for word in command.words)
    everywhere = ["op_host/*_tiling*.cpp", "op_host/op_tiling/**/*.cpp"]
    tilings = [source for source in directory.host_files if source.calls("IMPL_OP_OPTILING")]
    for chip in (soc.label for soc in Soc if soc.label in definition.chips):
        built = directory.files(*everywhere, f"op_host/{_plain(tiling_directories.get(chip))}/*_tiling*.cpp")
        if tilings and not any(tiling in built or tiling.path.name in listed for tiling in tilings):
            found = ", ".join(map(directory.name_of, tilings))
            fix = f"pair {chip} in COMPUTE_UNIT with a TILING_DIR that holds a *_tiling*.cpp; there is {found}"
            yield modules.problem("TILING_DIR", f"the build for {chip} gets no tiling", fix)

    home = _source_directory(directory, modules)
    if home not in (".", "op_host"):
        yield modules.problem("DIR", f"the build looks for the sources in {home}", "use ${CMAKE_CURRENT_SOURCE_DIR}")
        return
    globs = [
        f"{home}/op_api/*.cpp",
        "op_host/*_def*.cpp",
        "op_host/*_infershape*.cpp",
        "op_host/*_aicpu.cpp",
        *everywhere,
    ]
    globs += [f"op_host/{_plain(name)}/*_tiling*.cpp" for name in modules["TILING_DIR"]]
    built = directory.files(*globs)
    included = " ".join(re.findall(r'#\s*include\s*"([^"]*\.cpp)"', "\n".join(source.code for source in built)))
    for source in directory.files("op_host/**/*.cpp", "op_api/**/*.cpp"):
        if source not in built and source.path.name not in included + listed:
            fix = f"move or rename it to match one of: {', '.join(dict.fromkeys(globs))}".replace("./", "")
            yield source.problem(0, "none of the build's patterns matches this file, so it is left out", fix)
    for source in directory.files("op_graph/*.h"):
        if source.calls("REG_OP") and not source.path.name.endswith(("_proto.h", "_proto_extend.h")):
            yield source.problem(0, "the build will not find this prototype", f"name it {definition.stem}_proto.h")


def _source_directory(directory: Directory, modules: Command) -> str:
    """DIR from the operator's root. One that needs other variables is taken to be the calling file's own."""
    here = Path(modules.position.file).parent.relative_to(directory.path).as_posix()
    given = _HERE.sub(here, next(iter(modules["DIR"]), here))
    return here if "$" in given else posixpath.normpath(given)


def _plain(name: str | None) -> str:
    """A TILING_DIR as part of a glob."""
    return name if name and re.fullmatch(r"\w+(?:/\w+)*", name) else "."
