"""One function per command. None of them prints; a user's mistake raises `opgen.errors.OpgenError`.

Each takes `folder`, from which the project is looked for, in place of the working folder.
"""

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
