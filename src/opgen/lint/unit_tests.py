"""Whether ops-nn's CMake reaches each unit test. One that it misses never fails."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from opgen.cmake import Command, read_commands
from opgen.errors import Problem
from opgen.lint.declarations import Declaration
from opgen.lint.source import Directory, Source

# By folder, each file pattern and the module whose name add_modules_ut_sources must get for it.
_MODULES = {
    "op_api": {"test_aclnn_*.cpp": "OP_API_MODULE_NAME"},
    "op_host": {
        "test_*_tiling.cpp": "OP_TILING_MODULE_NAME",
        "test_*_infershape.cpp": "OP_INFERSHAPE_MODULE_NAME",
        "test_aclnn_*.cpp": "OP_API_MODULE_NAME",
    },
}
_TEST_CHIPS = ("ascend910B1", "ascend910_9391", "ascend950pr_9599")


def check_unit_test_build(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    modules = _MODULES | {"op_kernel": {f"test_{definition.stem}*.cpp": ""}}
    for source in directory.files("tests/ut/**/*.cpp"):
        path = PurePosixPath(directory.name_of(source))
        kind = next((kind for kind in modules if kind in path.parts), None)
        if kind is None or not re.search(r"\bTEST(?:_[FP])?\s*\(", source.code):
            continue
        module = next((module for pattern, module in modules[kind].items() if path.match(pattern)), None)
        if module is None:
            fix = f"name it like {' or '.join(modules[kind])}"
            yield source.problem(0, "none of the build's patterns matches this file, so its tests never run", fix)
        elif source.is_generated and not read_commands(directory.path / "CMakeLists.txt", "add_all_modules_sources"):
            yield from _check_reached(directory, source, path, module)
    for source in directory.files("tests/ut/op_kernel/CMakeLists.txt"):
        for case in read_commands(source.path, "addoptestcase") if source.is_generated else ():
            yield from _check_kernel_case(directory, definition, case)


def _check_reached(directory: Directory, source: Source, path: PurePosixPath, module: str) -> Iterator[Problem]:
    """Each folder from tests/ down adds the next one, and the last registers the file."""
    leaf, *above = (folder for folder in path.parents[:-1] if not re.fullmatch(r"arch\d+", folder.name))
    needs = dict.fromkeys(reversed(above), "add_subdirectory") | {leaf: module or "AddOpTestCase"}
    for folder, word in needs.items():
        commands = read_commands(directory.path / folder / "CMakeLists.txt")
        if not any(each.name == word.lower() or f"${{{word}}}" in each.words for each in commands):
            fix = f"{folder}/CMakeLists.txt needs {word}"
            yield source.problem(0, "the build does not reach this file, so its tests never run", fix)
            return


def _check_kernel_case(directory: Directory, definition: Declaration, case: Command) -> Iterator[Problem]:
    name, *rest = case.words or ("",)
    if name != definition.stem and not name.startswith("ascend"):
        yield case.problem(name, f"the kernel test is registered for {name}", f"name it {definition.stem}")
    chips = [word for word in rest if word.lower().startswith("ascend")]
    for chip in (chip for chip in chips if chip.lower() not in map(str.lower, _TEST_CHIPS)):
        message = f"no build is for a chip called {chip}, so the kernel test never runs"
        yield case.problem("", message, f"use one of: {', '.join(_TEST_CHIPS)}")
    kernel = "\n".join(source.code for source in directory.kernel_files)
    for macro in sorted(set(re.findall(r"\bDTYPE_\w+", kernel))):
        is_optional = re.search(rf"(?:defined ?\(?|ifn?def )\s*{macro}\b", kernel)
        if not is_optional and not any(word.startswith(f"-D{macro}=") for word in rest):
            message = f"the kernel test is built without {macro}"
            yield case.problem("", message, f"add -D{macro}=<type> to its flags")
