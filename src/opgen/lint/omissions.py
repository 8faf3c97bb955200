"""Steps of the generated host code whose absence shows only where CANN fails, or leaves memory as it finds it."""

import re
from collections.abc import Iterator

from opgen.errors import Problem
from opgen.lint.functions import find_functions
from opgen.lint.source import Directory, Source

_MAY_GIVE_NULL = (
    r"l0op::(?:Contiguous|Cast)|CREATE_EXECUTOR|AllocTensor"
    r"|GetTilingData|GetWorkspaceSizes|GetCompiled?Info|GetPlatformInfo|GetOutputShape"
)
_RESULT = rf"\b(?P<name>\w+)\s*=(?!=)(?:[^;(]*\?[^;(]*:)?[\w\s>-]*?(?P<call>{_MAY_GIVE_NULL})\s*[(<]"
_TILING_STEPS = {
    "the tiling key": r"\b(?:ASCENDC_TPL_SEL_PARAM|SetTilingKey)\s*\(",
    "the size of its workspace": r"\w*[wW]orkspace\w*(?:\(1\))?\[0\]\s*=(?!=)|\*\s*\w*[wW]orkspace\w*\s*=\s*\w+\s*;",
}


def check_omissions(directory: Directory) -> Iterator[Problem]:
    for source in (*directory.host_files, *directory.api_files):
        if source.is_generated:
            yield from _check_results(source)
            yield from _check_tiling(directory, source)
            yield from _check_empty_path(source)


def _check_results(source: Source) -> Iterator[Problem]:
    for function in find_functions(source):
        for result in function.find(_RESULT):
            name = result["name"]
            tests = rf"\b{name}(?:\.get\(\))?\s*[!=]=\s*nullptr|nullptr\s*[!=]=\s*{name}\b|!{name}\b"
            tests += rf"|(?:NULL\w*|\bif)\s*\((?:\w+,\s*)?{name}\s*[,)]"
            is_condition = re.search(r"\bif\s*\([^();]*$", source.bare[function.start : result.start()])
            if not is_condition and not any(source.find(tests, result.end(), function.end)):
                message = f"{result['call']} gives null when it fails, and {name} is used unchecked"
                yield source.problem(result.start(), message, "return an error if it is null")


def _check_tiling(directory: Directory, source: Source) -> Iterator[Problem]:
    for registration in source.calls("IMPL_OP_OPTILING"):
        shared = [other for other in directory.host_files if not any(other.calls("IMPL_OP_OPTILING"))]
        for what, pattern in _TILING_STEPS.items():
            if not any(any(file.find(pattern)) for file in (source, *shared)):
                yield source.problem(registration.start, f"this tiling never sets {what}", "set it on every path")


def _check_empty_path(source: Source) -> Iterator[Problem]:
    for creation in source.calls("CREATE_EXECUTOR"):
        if not any(source.find(r"\b(?:IsEmpty|Numel|GetShapeSize)\s*\(")):
            message = "an empty tensor has no memory, and this API would still launch kernels on it"
            yield source.problem(creation.start, message, "return early if the outputs are empty")
