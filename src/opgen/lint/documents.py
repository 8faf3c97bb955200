"""Documents against the code. A page is free to leave things out, but not to contradict the definition."""

import html
import re
from collections.abc import Iterator

from opgen.chips import Soc
from opgen.errors import Problem
from opgen.lint.declarations import Declaration, differ
from opgen.lint.source import Directory, Source

_PRODUCTS = {Soc.ASCEND950: "Ascend 950", Soc.ASCEND910_93: "Atlas A3", Soc.ASCEND910B: "Atlas A2"}
_VERDICT = r"[^\n<]*</term>\s*[|:：]\s*(?:(?P<no>×|不支持|not supported)|√|支持|supported)\s*(?:\||$)"
_ROW = re.compile(r"<tr>\s*<td>(\w+)</td>\s*<td>[^<]*</td>\s*<td>([^<]*)</td>\s*<td>([^<]*)</td>")
_DEFAULT = re.compile(r"(?:默认值为|Defaults to )(?=(.*)[.。]$)")


def check_documents(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    for page in directory.files("README.md", "docs/aclnn*.md"):
        if page.is_generated or page.path.name == "README.md":
            yield from _check_products(page, definition)
        if page.is_generated and page.path.name == "README.md":
            yield from _check_parameters(page, definition)
    declared = {
        call.name for file in directory.files("op_api/*.h", "op_host/op_api/*.h") for call in file.calls(r"\w+")
    }
    for page in directory.files("docs/aclnn*.md"):
        name = f"{page.path.stem}GetWorkspaceSize"
        if page.is_generated and declared and name not in declared:
            yield page.problem(0, f"this page describes {name}, which op_api does not declare", "make the two agree")


def _check_products(page: Source, definition: Declaration) -> Iterator[Problem]:
    for soc, product in _PRODUCTS.items():
        row = re.search(f"<term>{product}{_VERDICT}", page.text, re.MULTILINE | re.IGNORECASE)
        is_defined = soc.label in definition.chips
        if row and row["no"] and is_defined:
            yield page.problem(row.start(), f"this denies {soc}, which the definition has", "mark it as supported")
        # A hand-written page may count kernels that ship with CANN itself.
        elif row and not row["no"] and not is_defined and page.is_generated:
            fix = f'add AddConfig("{soc}", ...) there, or mark it as not supported'
            yield page.problem(row.start(), f"this promises {soc}, which the definition does not have", fix)


def _check_parameters(page: Source, definition: Declaration) -> Iterator[Problem]:
    names = [item.name for items in (definition.inputs, definition.outputs, definition.attrs) for item in items]
    defaults = {attr.name: attr.default for attr in definition.attrs if attr.default}
    ports = (port for side in definition.ports_on(Soc.ASCEND950.label) for port in side)
    dtypes = {port.name: port.dtypes for port in ports}
    for row in _ROW.finditer(page.text):
        # A description may use the same words, before the sentence that counts.
        name, stated = row[1], _DEFAULT.findall(html.unescape(row[2]))
        if name not in names:
            yield page.problem(row.start(1), f"the definition has no {name}", f"it has: {', '.join(names)}")
        elif dtypes.get(name) and _dtypes_in(row[3]) != set(dtypes[name]):
            message = f"{name} is {row[3]} here but {', '.join(dict.fromkeys(dtypes[name]))} in the definition"
            yield page.problem(row.start(3), message, "make the two agree")
        elif stated and name in defaults and all(differ(_collapsed(s), _collapsed(defaults[name])) for s in stated):
            message = f"{name} defaults to {stated[-1]} here but {defaults[name]} in the definition"
            yield page.problem(row.start(2), message, "make the two agree")


def _dtypes_in(cell: str) -> set[str]:
    names = (name.replace("BFLOAT16", "BF16").replace("FLOAT32", "FLOAT") for name in re.findall(r"[A-Z0-9_]+", cell))
    return {f"DT_{name}" for name in names}


def _collapsed(text: str) -> str:
    """A page does not keep a string's runs of spaces."""
    return " ".join(text.split())
