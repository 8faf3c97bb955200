"""opgen generates AscendC operator directories from YAML specs. The Python API is `opgen.api`."""

__version__ = "0.1.0"
