"""Limits on what opgen reads. Each is far above real use, and is checked before the work that it bounds."""

MAX_FILE_BYTES = 256 * 1024
MAX_NESTING = 32
MAX_ALIASES = 200
MAX_VALUES = 20_000
"""Keys and values in one YAML file, counting an alias as all that it stands for."""
MAX_NAME_LENGTH = 64
MAX_SIGNATURES = 256
"""Combinations of dtypes; CANN builds one kernel binary for each."""
MAX_LIST_LENGTH = 64
"""Entries of a list attr."""
MAX_VARIANTS = 64
"""Each is compiled for every combination of dtypes and every schedule."""
MAX_STEPS = 120_000
"""Operations in all of an operator's kernel bodies: one for each combination of dtypes and each variant."""
MAX_BRANCHED_STEPS = 40_000
"""Branches on attrs become variants while the bodies stay within this, or grow by no more than half."""
MAX_PROBLEMS = 100
