"""One function per command. None of them prints; a user's mistake raises `opgen.errors.OpgenError`.

Each takes `folder`, from which the project is looked for, in place of the working folder.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opgen.api.benchmarking import Benchmark, bench
    from opgen.api.creating import Created, new
    from opgen.api.deriving import Derived, derive
    from opgen.api.explaining import explain
    from opgen.api.generating import Generated, gen
    from opgen.api.importing import ImportedSpec, import_specs
    from opgen.api.listing import Entry, list_specs
    from opgen.api.running import run
    from opgen.api.scaffolding import Scaffolded, init
    from opgen.api.testing import test
    from opgen.emit.layout import Layout
    from opgen.tree.plan import Overwrite

__all__ = [
    "Benchmark",
    "Created",
    "Derived",
    "Entry",
    "Generated",
    "ImportedSpec",
    "Layout",
    "Overwrite",
    "Scaffolded",
    "bench",
    "derive",
    "explain",
    "gen",
    "import_specs",
    "init",
    "list_specs",
    "new",
    "run",
    "test",
]

# A name is imported when it is first used, so that `opgen list` does not wait for the compiler and NumPy.
_MODULES = {
    "opgen.api.benchmarking": ("Benchmark", "bench"),
    "opgen.api.creating": ("Created", "new"),
    "opgen.api.deriving": ("Derived", "derive"),
    "opgen.api.explaining": ("explain",),
    "opgen.api.generating": ("Generated", "gen"),
    "opgen.api.importing": ("ImportedSpec", "import_specs"),
    "opgen.api.listing": ("Entry", "list_specs"),
    "opgen.api.running": ("run",),
    "opgen.api.scaffolding": ("Scaffolded", "init"),
    "opgen.api.testing": ("test",),
    "opgen.emit.layout": ("Layout",),
    "opgen.tree.plan": ("Overwrite",),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or type checkers would accept any name

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
