"""What `MakePlan` is told of a call and its chip, and how it finds the buffers that the kernel then has."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from opgen.chips import Family
from opgen.emit.context import Context
from opgen.emit.cpp import attr_field
from opgen.emit.host.dtypes import describe_dtypes
from opgen.emit.host.shapes import describe_shapes
from opgen.emit.host.sweeps import describe_sweeps
from opgen.emit.host.terms import PARAMETERS, describe_terms
from opgen.kernel.budgets import MEANINGS, Budget, budget_names
from opgen.kernel.dispatch import Case, branches, condition
from opgen.kernel.instances import Instance
from opgen.kernel.model import Kernel
from opgen.kernel.sweep import Sweep
from opgen.lower.streams import Role

_KEYS = {
    "dtypes": PARAMETERS["dtypes"],
    "attrs": PARAMETERS["attrs"],
    "plan": "const Plan& plan",
    "registerApi": "bool registerApi",
}


@dataclass(frozen=True)
class BufferFunction:
    """Gives the budget of one sweep. `parameters` has the declaration of each thing that it asks, by name."""

    name: str
    parameters: dict[str, str]
    lines: tuple[str, ...]

    @property
    def call(self) -> str:
        arguments = ("machine.registerApi" if name == "registerApi" else name for name in self.parameters)
        return f"{self.name}({', '.join(arguments)})"


@dataclass(frozen=True)
class Planning:
    """`family_from` says how tiling learns the chip's family, if it has to: from its own file, or from the platform.

    `buffers` is keyed by the sweep's member, and `members` has the meaning of each number in a budget.
    """

    family_from: Literal["file", "platform", ""]
    parameters: dict[str, str]
    members: dict[str, str]
    buffers: dict[str, BufferFunction]


def describe_planning(context: Context) -> Planning:
    spec, kernel = context.spec, context.kernel
    terms = describe_terms(kernel)
    members = budget_names([budget for table in kernel.budgets.values() for budget in table])
    if spec.has_lists and "reductions" in members:
        # What follows are the counts for a choice among schedules.
        members = members[: members.index("reductions") + 1]
    buffers = {sweep.member: _buffer_function(kernel, sweep, members) for sweep in kernel.sweeps}
    asked = {"inputs", *(name for function in buffers.values() for name in function.parameters)}
    asked |= {*terms.variant.parameters, *terms.scalars.parameters} if terms else set()
    asked |= {"attrs"} if describe_shapes(context.operator).common_reads_attrs else set()
    asked |= {"attrs"} if any("attrs." in each.call for each in describe_sweeps(kernel)) else set()
    asked |= {"dtypes", *["attrs"] * bool(spec.typing_attrs)} if kernel.late_types else set()
    asked |= set(re.findall(r"(?<![\w.])(?:attrs|dtypes)\b", describe_dtypes(spec).beyond_910))
    files = {context.paths.tiling(family) for family in spec.families}
    needs_family = len(spec.families) > 1 or kernel.tiles_by_family
    declared = PARAMETERS | ({"inputs": "const Operands (&inputs)[INPUT_COUNT]"} if spec.has_lists else {})
    return Planning(
        family_from="platform" if len(files) < len(spec.families) else "file" if needs_family else "",
        parameters={name: text for name, text in declared.items() if name in asked - {"common"}},
        members={name: MEANINGS[name] for name in members},
        buffers=buffers,
    )


def _buffer_function(kernel: Kernel, sweep: Sweep, members: Sequence[str]) -> BufferFunction:
    budgets: dict[Case, Budget] = {}
    for family in kernel.operator.spec.families:
        for instance, budget in zip(kernel.instances, kernel.budgets[family, sweep.member], strict=True):
            if kernel.operator.spec.is_on(family, instance.signature):
                budgets.setdefault(_case(kernel, family, instance), budget)
    lines = tuple(_statements(budgets, members))
    parameters = {name: text for name, text in _KEYS.items() if re.search(rf"\b{name}\b", " ".join(lines))}
    return BufferFunction(f"{sweep.prefix}BuffersFor", parameters, lines)


def _case(kernel: Kernel, family: Family, instance: Instance) -> Case:
    """An optional input may be absent, so its dtype counts only as the tiling data has it."""
    tests = ["registerApi" if family is Family.REGISTER else "!registerApi"]
    for each in (each for each in kernel.types if each.source.role is Role.INPUT):
        value = f"plan.data.{each.field}" if each in kernel.late_types else f"dtypes[{each.source.index}]"
        tests.append(f"{value} == ge::{each.source.dtype(instance.signature).ge}")
    tests += [f"attrs.{attr_field(name)} == ge::{dtype.ge}" for name, dtype in instance.signature.attrs]
    return (*tests, f"plan.variant == {instance.variant_name}")


def _statements(budgets: Mapping[Case, Budget], members: Sequence[str]) -> Iterator[str]:
    """Each number once, with the cases in which it differs."""
    running = {case: budget for case, budget in budgets.items() if budget}
    if len(running) < len(budgets):
        skips = condition([case for case in budgets if case not in running], list(budgets))
        yield from (f"if ({skips}) {{", "return {}; // the call skips this sweep", "}")
    yield "Buffers buffers;"
    for name in members:
        values = branches({case: str(budget.get(name, 0)) for case, budget in running.items()})
        if list(values) != ["0"]:
            arms = (f"{each.condition} ? {value}" if each.condition else value for value, each in values.items())
            yield f"buffers.{name} = {' : '.join(arms)};"
    yield "return buffers;"
