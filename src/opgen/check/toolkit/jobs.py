"""The compilations that stand for an operator's real build."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from opgen.check.toolkit.installation import Toolkit
from opgen.check.toolkit.keys import selected_keys
from opgen.chips import Family, Soc
from opgen.dtypes import DType, find_dtype
from opgen.lint.declarations import Declaration
from opgen.lint.source import Directory, Function, Source

_CHIP_MACROS = {
    Family.MEMORY: ("__CCE_AICORE__=220", "__DAV_C220__", "__DAV_C220_VEC__"),
    Family.REGISTER: ("__CCE_AICORE__=310", "__DAV_C310__", "__DAV_C310_VEC__"),
}
_DEBUG_MACROS = ("ASCENDC_CPU_DEBUG=1", "__CCE_KT_TEST__=1", "ASCENDC_TPL_KERNEL")
# A real build generates this macro for each operator.
_KERNEL_PRELUDE = """\
#include "kernel_operator.h"
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(Struct, name, from) Struct name; __builtin_memcpy(&name, from, sizeof(Struct))
#endif
"""


@dataclass(frozen=True)
class Job:
    """With `text`, the compiler reads that instead of `file`. `prelude` comes first, and may be precompiled."""

    label: str
    file: Path
    options: tuple[str, ...]
    text: str = ""
    prelude: str = ""


def host_jobs(operator: Directory, definition: Declaration, toolkit: Toolkit) -> Iterator[Job]:
    yield Job(operator.name_of(definition.source), definition.source.path, toolkit.definition_options)
    own = [f"-I{operator.path / name}" for name in ("op_host", "op_api", "op_host/op_api")]
    options = (*toolkit.host_options, *own)
    for source in operator.files("op_host/**/*.cpp", "op_graph/*.cpp", "op_graph/*_proto.h", "op_api/*.cpp"):
        if source is not definition.source:
            yield Job(operator.name_of(source), source.path, options)
    # Without an API of its own, the example needs the header that the build generates.
    for example in operator.files("examples/**/test_aclnn_*.cpp") if operator.api_files else ():
        # An installed header is included as aclnnop/<name>; here it is still beside its source.
        text = re.sub(r'(#include ")aclnnop/(?=aclnn_)', r"\1", _marked(example))
        yield Job(operator.name_of(example), example.path, options, text)


def kernel_jobs(
    operator: Directory, definition: Declaration, toolkit: Toolkit, family: Family, wanted: Collection[DType]
) -> Iterator[Job]:
    """One for each combination of dtypes that holds a `wanted` one, with every tiling key."""
    entry = _find_entry(operator, family)
    if entry is None:
        return
    # Taking an address instantiates the entry for that key.
    uses = [f"auto* key{n} = &{entry.name}<{', '.join(key)}>;\n" for n, key in enumerate(selected_keys(operator))]
    macros = (f"__NPU_ARCH__={family.npu_arch}", *_CHIP_MACROS[family], *_DEBUG_MACROS)
    options = (*toolkit.kernel_options, *(f"-D{macro}" for macro in macros))
    for ports in _signatures(definition, family):
        if not wanted or any(dtype in wanted for dtype in ports.values()):
            label = f"the {family.directory} kernel for {', '.join(dict.fromkeys(map(str, ports.values())))}"
            text = "".join([*map(_port_macros, ports, ports.values()), _marked(entry.source), "\n", *uses])
            yield Job(label, entry.source.path, options, text, _KERNEL_PRELUDE)


def _signatures(definition: Declaration, family: Family) -> Iterator[dict[str, DType]]:
    """The combinations that opgen has device names for, by each port's name in the build's macros."""
    inputs = [port.name for port in definition.inputs]
    names = inputs + [port.name + ("_ref" if port.name in inputs else "") for port in definition.outputs]
    inputs_on_chip, outputs_on_chip = definition.ports_on(next(soc for soc in Soc if soc.family is family).label)
    columns = [port.dtypes for port in (*inputs_on_chip, *outputs_on_chip)]
    for signature in dict.fromkeys(zip(*columns, strict=False)):
        dtypes = [dtype for name in signature if (dtype := find_dtype(name))]
        if len(dtypes) == len(names):
            yield dict(zip(map(str.upper, names), dtypes, strict=True))


def _port_macros(name: str, dtype: DType) -> str:
    values = {"DTYPE": dtype.device, "ORIG_DTYPE": dtype.ge, "FORMAT": "FORMAT_ND"}
    return "".join(f"#define {prefix}_{name} {value}\n" for prefix, value in values.items())


def _find_entry(operator: Directory, family: Family) -> Function | None:
    """Where an operator has an entry for each family, the newer one is in `_apt.cpp` or under `arch35`."""
    sources = operator.files("op_kernel/**/*.cpp")
    entries = [function for source in sources for function in source.functions if function.is_entry]

    def suits(entry: Function) -> bool:
        is_newer = re.search(r"_apt\.cpp|arch35/", operator.name_of(entry.source)) is not None
        return is_newer == (family is Family.REGISTER)

    return max(entries, key=suits, default=None)


def _marked(source: Source) -> str:
    """The file's text, such that errors in a copy of it name the file."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", str(source.path))
    return f'#line 1 "{escaped}"\n{source.text}'
