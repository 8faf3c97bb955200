"""The manual's tables, read from the data that opgen itself uses. `scripts/docs` has cog fill each pair of lines like

<!-- [[[cog tables.commands() ]]] -->
<!-- [[[end]]] -->
"""

from doc_tables.bundled import catalogue, counts, upgrades
from doc_tables.command_line import commands
from doc_tables.keys import aclnn_keys, attr_options, port_options, prototype_keys, settings, shape_rules, spec_keys
from doc_tables.language import cheaper_forms, dtypes, functions, limits, stable_rewrites
from doc_tables.simulator import counters, fault_kinds, schedules

__all__ = [
    "aclnn_keys",
    "attr_options",
    "catalogue",
    "cheaper_forms",
    "commands",
    "counters",
    "counts",
    "dtypes",
    "fault_kinds",
    "functions",
    "limits",
    "port_options",
    "prototype_keys",
    "schedules",
    "settings",
    "shape_rules",
    "spec_keys",
    "stable_rewrites",
    "upgrades",
]
