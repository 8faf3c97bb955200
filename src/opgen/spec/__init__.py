"""Reads and checks operator specs."""

from opgen.spec.loader import SCHEMA_PATH, load_spec, parse_spec

__all__ = ["SCHEMA_PATH", "load_spec", "parse_spec"]
