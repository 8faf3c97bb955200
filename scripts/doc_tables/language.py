"""What a formula may use, what becomes of it, and its limits."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from importlib import import_module
from keyword import iskeyword
from pkgutil import iter_modules

from doc_tables.docstrings import docstrings
from doc_tables.keys import most_entries
from doc_tables.markdown import block, code, heading, table
from opgen.chips import Soc
from opgen.dtypes import DType, find_dtype
from opgen.language import spellings
from opgen.language.binary_functions import BINARY_FUNCTIONS
from opgen.language.definitions import DEFINITIONS, TANH_GELU, Definition
from opgen.language.functions import FUNCTIONS
from opgen.language.stable_forms import Basic, Further
from opgen.language.torch_functions import TORCH_FUNCTIONS
from opgen.lower.algebra.forms import Cheaper

_READING_LAYERS = ("spec", "language", "space")
_OTHER_LIMITS = ("opgen.lower.plan", "opgen.kernel.tiling_data")


def functions(level: int = 3) -> None:
    heading(level, "Of one value")
    table(
        ("Function", "Also spelt", "Error bound, in float32 ulps", "Derivative"),
        (
            (code(name), _aliases(name), str(row.ulps or "exact"), "0" if row.derivative == "0" else "yes")
            for name, row in FUNCTIONS.items()
        ),
    )
    heading(level, "Of two values")
    table(
        ("Function", "Also spelt", "Takes", "Derivative"),
        (
            (code(name), _aliases(name), row.takes.name.lower(), "yes" if row.derivatives else "0")
            for name, row in BINARY_FUNCTIONS.items()
        ),
    )
    heading(level, "Operators, choices, reductions and shapes")
    block("A parameter in brackets may be left out.")
    others = sorted(spellings.PARAMETERS.keys() - {*FUNCTIONS, *BINARY_FUNCTIONS, *DEFINITIONS} | {"min", "max"})
    table(("Call", "Also spelt"), ((_call(name), _aliases(name)) for name in others))
    heading(level, "Written in the language")
    rows = [(_call(name), _aliases(name), _body(each)) for name, each in DEFINITIONS.items()]
    table(("Call", "Also spelt", "Is"), [*rows, (code('gelu(input, approximate="tanh")'), "", _body(TANH_GELU))])
    heading(level, "PyTorch's")
    table(
        ("Call, after `torch.` or `F.`, or as a method",), ([_head(*each)] for each in sorted(TORCH_FUNCTIONS.items()))
    )
    heading(level, "Keywords")
    keywords = defaultdict(list)
    for alias, name in spellings.KEYWORD_ALIASES.items():
        keywords[name].append(alias)
    table(("Keyword", "Also spelt"), ((code(name), code(*aliases)) for name, aliases in keywords.items()))


def dtypes() -> None:
    def others(dtype: DType) -> str:
        names = dict.fromkeys((*dtype.names.others, dtype.names.array, dtype.device, dtype.ge, dtype.acl))
        return code(*(name for name in names if name != dtype.label and find_dtype(name) is dtype))

    def chips(dtype: DType) -> str:
        having = [soc.label for soc in Soc if dtype.is_on(soc.family)]
        return "all" if len(having) == len(Soc) else ", ".join(having)

    rows = ((code(dtype), str(dtype.size), chips(dtype), others(dtype)) for dtype in DType)
    table(("Dtype", "Bytes", "Chips", "Also spelt"), rows)


def limits() -> None:
    """Each public `MAX_` constant that has a docstring."""
    rows = [(f"Entries of {code(key)}.", str(most)) for key, most in most_entries()]
    for module in map(import_module, _limiting_modules()):
        described = docstrings(module).items()
        rows += [(text, f"{getattr(module, name):,}") for name, text in described if name.startswith("MAX_")]
    table(("What", "At most"), rows)


def stable_rewrites() -> None:
    _forms("Applied everywhere", Basic)
    _forms("Not where the value feeds a comparison or a rounding", Further)


def cheaper_forms() -> None:
    _forms("Form", Cheaper)


def _limiting_modules() -> Iterator[str]:
    for package in (import_module(f"opgen.{layer}") for layer in _READING_LAYERS):
        yield package.__name__
        yield from (module.name for module in iter_modules(package.__path__, f"{package.__name__}."))
    yield from _OTHER_LIMITS


def _forms(title: str, forms: type[StrEnum]) -> None:
    notes = docstrings(forms)
    table((title, "Notes"), ((form, notes.get(form.name, "")) for form in forms))


def _aliases(name: str) -> str:
    return code(*(alias for alias, meant in spellings.FUNCTION_ALIASES.items() if meant == name))


def _call(name: str) -> str:
    if iskeyword(name):
        return code(name)
    optional = spellings.OPTIONAL_PARAMETERS.get(name, ())
    parameters = spellings.PARAMETERS.get(name, ("a", "b", "..."))
    return code(f"{name}({', '.join(f'[{each}]' if each in optional else each for each in parameters)})")


def _head(name: str, definition: Definition) -> str:
    defaults = definition.defaults
    parameters = (f"{each}={defaults[each]!r}" if each in defaults else each for each in definition.parameters)
    return code(f"{name}({', '.join(parameters)})")


def _body(definition: Definition) -> str:
    return code("; ".join(definition.body.strip().splitlines()))
