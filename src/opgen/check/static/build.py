"""What ops-nn's CMake would silently leave out. It finds sources by glob, and reads the definition as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from opgen.check.static.declarations import Declaration
from opgen.check.static.source import Directory, Source
from opgen.chips import Soc
from opgen.errors import Problem, suggest

_KEYWORDS = frozenset(
    {"HOSTNAME", "MODE", "DIR", "OPTYPE", "ACLNNTYPE", "COMPUTE_UNIT", "TILING_DIR", "DEPENDENCIES", "DISABLE_IN_OPP"}
    | {"KERNEL_SRC", "COMPUTE_UNITS", "SIMPLIFIED_KEY", "AUTO_SYNC", "IMPL_MODE", "OPTIONS"}
)
_ACLNN_TYPES = ("aclnn", "aclnn_inner", "aclnn_exclude", "no_need_aclnn")
_TEST_GLOBS = {
    "op_api": ("test_aclnn_*.cpp",),
    "op_host": ("test_*_tiling.cpp", "test_*_infershape.cpp", "test_aclnn_*.cpp"),
}


@dataclass(frozen=True)
class Command:
    """A CMake call with its keyword lists, after the file's own `set` variables are put in."""

    source: Source
    offset: int
    lists: dict[str, list[str]]

    def __getitem__(self, keyword: str) -> list[str]:
        return self.lists.get(keyword, [])

    def problem(self, keyword: str, message: str, fix: str) -> Problem:
        place = next(self.source.find(rf"\b{keyword}\b", self.offset), None)
        return self.source.problem(place.start() if place else self.offset, message, fix)


def find_commands(directory: Directory, name: str, *files: str) -> list[Command]:
    commands = []
    for source in directory.files(*files):
        variables: dict[str, list[str]] = {}
        for call in source.calls(f"set|{name}"):
            text = source.code[source.bare.index("(", call.start) + 1 : call.end - 1]
            words = [value for word in re.findall(r'[^\s";]+', text) for value in variables.get(word, [word])]
            if call.name != "set":
                commands.append(Command(source, call.start, _keyword_lists(words)))
            elif words:
                variables[f"${{{words[0]}}}"] = words[1:]
    return commands


def _keyword_lists(words: list[str]) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    current: list[str] = []
    for word in words:
        if word in _KEYWORDS:
            current = lists.setdefault(word, [])
        else:
            current.append(word)
    return lists


def check_build(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    yield from _check_definition_text(directory, definition)
    build_files = directory.files("CMakeLists.txt", "op_host/CMakeLists.txt")
    # Where op_host has a CMakeLists.txt, the root's is not run.
    used = "op_host/CMakeLists.txt" if directory.files("op_host/CMakeLists.txt") else "CMakeLists.txt"
    modules = find_commands(directory, "add_modules_sources|add_all_modules_sources", used)
    if modules:
        yield from _check_registration(directory, definition, modules[0])
        yield from _check_sources(directory, definition, modules[0])
        yield from _check_tests(directory, definition)
    elif build_files and not any(any(source.calls(r"add_sources|npu_op_\w+")) for source in build_files):
        message = "nothing here calls add_modules_sources, so the build leaves the operator out"
        yield build_files[-1].problem(0, message, "register it in this file")
    if modules and not directory.files("CMakeLists.txt"):
        message = "without a CMakeLists.txt in the operator's root, only op_host is built"
        yield modules[0].source.problem(0, message, "add one that adds each subdirectory")


def _check_definition_text(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    source = definition.source
    if not source.path.name.endswith("_def.cpp"):
        yield source.problem(definition.offset, "the build will not find this definition", "name it <operator>_def.cpp")
    first = re.search(r"(?m)^.*OP_ADD.*$", source.text)
    if first and not re.match(rf"\s*OP_ADD\(\s*{re.escape(definition.op_type)}\s*[,)]", first[0]):
        message = "the build takes the op type from the first line that says OP_ADD, and this one does not give it"
        yield source.problem(first.start(), message, f"make OP_ADD({definition.op_type}); that line")
    for call in source.calls("AddConfig"):
        chip = call.argument(0).strip('"')
        is_found = re.compile(rf'.AddConfig\([ \t]*"{re.escape(chip)}"').match(source.text, call.start - 1)
        if not is_found and not directory.files("op_host/config/*/*_binary.json"):
            message = 'the build searches for .AddConfig("<chip>" on one line, and would build no kernel for this one'
            yield source.problem(call.start, message, "write the chip's name as a literal on the line of the call")
        elif is_found and not re.fullmatch(r"ascend\d{3}(?:[a-z]|_\d+)?|kirin\w+|mc\d\w*", chip):
            yield source.problem(call.start, f"no chip is called '{chip}'", suggest(chip, map(str, Soc)))
    for port in (*definition.inputs, *definition.outputs):
        end = source.bare.find(";", port.offset)
        for call in source.calls("Format|UnknownShapeFormat", port.offset, end):
            count = call.argument(0).count("FORMAT_")
            if port.dtypes and count not in (0, 1, len(port.dtypes)):
                message = f"{port.name} lists {len(port.dtypes)} dtypes but {count} formats"
                yield source.problem(call.start, message, "give one format for each dtype")


def _check_registration(directory: Directory, definition: Declaration, modules: Command) -> Iterator[Problem]:
    if modules["OPTYPE"] and definition.stem not in modules["OPTYPE"]:
        message = f"OPTYPE {' '.join(modules['OPTYPE'])} does not select {definition.source.path.name}"
        yield modules.problem("OPTYPE", message, f"use the file's stem, {definition.stem}")
    for kind in set(modules["ACLNNTYPE"]) - set(_ACLNN_TYPES):
        yield modules.problem("ACLNNTYPE", f"there is no ACLNNTYPE '{kind}'", suggest(kind, _ACLNN_TYPES))
    if not modules["ACLNNTYPE"]:
        yield modules.problem("ACLNNTYPE", "the call has no ACLNNTYPE", f"add one of: {', '.join(_ACLNN_TYPES)}")
    generated_api = f"aclnn{definition.op_type}GetWorkspaceSize"
    if modules["ACLNNTYPE"] == ["aclnn"] and any(any(api.calls(generated_api)) for api in directory.api_files):
        message = f"the build would generate {generated_api}, which op_api already defines"
        yield modules.problem("ACLNNTYPE", message, "use ACLNNTYPE aclnn_exclude")
    if len(modules["COMPUTE_UNIT"]) != len(modules["TILING_DIR"]):
        message = "COMPUTE_UNIT and TILING_DIR differ in length"
        yield modules.problem("TILING_DIR", message, "give one directory for each chip")
    for kernel in find_commands(directory, "add_kernel_sources", "CMakeLists.txt", "op_kernel/CMakeLists.txt"):
        for name in kernel["KERNEL_SRC"]:
            if not (directory.path / "op_kernel" / f"{name.removesuffix('.cpp')}.cpp").is_file():
                yield kernel.problem("KERNEL_SRC", f"op_kernel/{name} does not exist", "name the kernel's entry file")
        for chip in sorted(set(kernel["COMPUTE_UNITS"]) & {soc.label for soc in Soc} - definition.chips.keys()):
            message = f"the kernel is built for {chip}, which the definition does not have"
            yield kernel.problem("COMPUTE_UNITS", message, f'add AddConfig("{chip}", ...) there, or remove it here')


def _check_sources(directory: Directory, definition: Declaration, modules: Command) -> Iterator[Problem]:
    tiling_directories = dict(zip(modules["COMPUTE_UNIT"], modules["TILING_DIR"], strict=False))
    everywhere = ["op_host/*_tiling*.cpp", "op_host/op_tiling/**/*.cpp"]
    tilings = [source for source in directory.host_files if any(source.calls("IMPL_OP_OPTILING"))]
    for chip in (soc.label for soc in Soc if soc.label in definition.chips):
        built = directory.files(*everywhere, f"op_host/{_plain(tiling_directories.get(chip))}/*_tiling*.cpp")
        if tilings and not any(tiling in built or tiling.path.name in modules.source.code for tiling in tilings):
            found = ", ".join(map(directory.name_of, tilings))
            fix = f"pair {chip} in COMPUTE_UNIT with a TILING_DIR that holds a *_tiling*.cpp; there is {found}"
            yield modules.problem("TILING_DIR", f"the build for {chip} gets no tiling", fix)

    api = modules.source.path.parent.relative_to(directory.path).as_posix() + "/op_api/*.cpp"
    globs = [api, "op_host/*_def*.cpp", "op_host/*_infershape*.cpp", "op_host/*_aicpu.cpp", *everywhere]
    globs += [f"op_host/{_plain(name)}/*_tiling*.cpp" for name in modules["TILING_DIR"]]
    built = directory.files(*globs)
    included = " ".join(re.findall(r'#\s*include\s*"([^"]*\.cpp)"', "\n".join(source.code for source in built)))
    for source in directory.files("op_host/**/*.cpp", "op_api/**/*.cpp"):
        if source not in built and source.path.name not in included + modules.source.code:
            fix = f"move or rename it to match one of: {', '.join(dict.fromkeys(globs))}".replace("./", "")
            yield source.problem(0, "none of the build's patterns matches this file, so it is left out", fix)
    for source in directory.files("op_graph/*.h"):
        if any(source.calls("REG_OP")) and not source.path.name.endswith(("_proto.h", "_proto_extend.h")):
            yield source.problem(0, "the build will not find this prototype", f"name it {definition.stem}_proto.h")


def _plain(name: str | None) -> str:
    """A TILING_DIR as part of a glob."""
    return name if name and re.fullmatch(r"\w+(?:/\w+)*", name) else "."


def _check_tests(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    globs = _TEST_GLOBS | {"op_kernel": (f"test_{definition.stem}*.cpp",)}
    for source in directory.files("tests/ut/**/*.cpp"):
        path = PurePosixPath(directory.name_of(source))
        kind = next((kind for kind in globs if kind in path.parts), None)
        if kind is None or not any(source.calls("TEST|TEST_F|TEST_P")):
            continue
        if not any(path.match(pattern) for pattern in globs[kind]):
            fix = f"name it like {' or '.join(globs[kind])}"
            yield source.problem(0, "none of the build's patterns matches this file, so its tests never run", fix)
