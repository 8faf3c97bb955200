"""Limits on what opgen reads. Each is far above real use, and is checked before the work that it bounds."""

MAX_FILE_BYTES = 256 * 1024
"""Bytes in a spec, in `opgen.yaml` or in an imported file."""
MAX_NESTING = 32
"""Levels of nesting in one YAML file."""
MAX_ALIASES = 200
"""Aliases in one YAML file."""
MAX_VALUES = 20_000
"""Keys and values in one YAML file, counting an alias as all that it stands for."""
MAX_NAME_LENGTH = 64
"""Characters in a name."""
MAX_SIGNATURES = 256
"""Combinations of dtypes; CANN builds one kernel binary for each."""
MAX_LIST_LENGTH = 64
"""Entries in the default of a list attr."""
MAX_VARIANTS = 64
"""Kernel variants: combinations of optional ports, `scalar_or_*` inputs and sets of output shapes.

Each is compiled for every combination of dtypes and every schedule.
"""
MAX_STEPS = 120_000
"""Steps in all kernel bodies, of which there is one for each combination of dtypes and each variant.

A body counts 20 and its operations, and a function such as `tanh` counts 20.
"""
BRANCHING_BUDGET = 40_000
"""Branches on attrs become variants while the bodies stay within this many steps, or grow by no more than half."""
MAX_PROBLEMS = 100
"""Mistakes that are listed for one file."""
MAX_HOST_INPUTS = 2
"""Inputs that the host reads. Inference tries every value of those that it does not know yet."""
