"""A lowered program as text that names no C++."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from opgen.chips import Family
from opgen.kernel.instances import Instance
from opgen.kernel.model import Kernel
from opgen.kernel.term_text import term_text
from opgen.lower.ir import Kind, Value
from opgen.lower.plan import buffer_name
from opgen.lower.program import Body, Instruction, Place, Reduction, Temporary
from opgen.lower.streams import Role, Stream

_HALVES = {None: "", 0: ".first", 1: ".second"}
_KINDS = {Kind.HALF: "float16", Kind.BFLOAT: "bfloat16", Kind.INT32: "int32", Kind.FLOAT: "float32"}
_READ_THEIR_RESULT = {"add_product", "multiply_add"}


@dataclass(frozen=True)
class Section:
    """`title` says how often the lines run. A line that starts with # is a line of the formula."""

    title: str
    lines: tuple[str, ...]


def list_instructions(kernel: Kernel, family: Family, instance: Instance) -> tuple[Section, ...]:
    writer = _Writer(family, kernel.scalars, [statement.text for statement in kernel.operator.graph.statements])
    sections: list[Section] = []
    for sweep in (sweep for sweep in kernel.sweeps if instance in sweep.instances):
        program, name = sweep.programs[family, instance], f"{sweep.member}, " if sweep.prefix else ""
        sections += writer.sections(f"{name}for each position in a row", program.positions)
        sections += writer.sections(f"{name}for each row", program.rows)
        for number, stage in enumerate(program.stages, 1):
            prefix = name + (f"pass {number}, " if len(program.stages) > 1 else "")
            tile = list(writer.sections(f"{prefix}for each element", stage.tile))
            folds = [each for reduction in stage.reductions for each in writer.reduction(prefix, reduction)]
            sections += folds + tile if stage is program.stages[-1] else tile + folds
            sections += writer.sections(f"{prefix}for each row", stage.rows)
    return tuple(section for section in sections if section.lines)


def stream_name(stream: Stream) -> str:
    return buffer_name(stream) if stream.role is Role.CARRIER else stream.name + _HALVES[stream.half]


@dataclass(frozen=True)
class _Writer:
    family: Family
    fields: Mapping[Value, str]
    statements: Sequence[str]

    def sections(self, title: str, body: Body) -> Iterator[Section]:
        yield Section("before the loop", tuple(map(self._instruction, body.setup)))
        yield Section(title, tuple(self._lines(body.loop)))

    def reduction(self, prefix: str, reduction: Reduction) -> Iterator[Section]:
        if tests := [term_text(test if holds else ~test).text for test, holds in reduction.guard]:
            prefix += f"if {' and '.join(tests)}, "
        yield from self.sections(f"{prefix}for each element", reduction.body)
        op, source = "sum" if reduction.op == "add" else reduction.op, self._operand(reduction.source)
        title = "across the rows" if reduction.is_across else "pairwise along each row"
        yield Section(prefix + title, (f"{stream_name(reduction.result)} = {op} {source}",))

    def _lines(self, instructions: Sequence[Instruction]) -> Iterator[str]:
        current = None
        for instruction in instructions:
            if instruction.statement not in (current, None):
                current = instruction.statement
                if current is not None and current < len(self.statements):
                    yield f"# {' '.join(self.statements[current].split())}"
            yield self._instruction(instruction)

    def _instruction(self, instruction: Instruction) -> str:
        op, result = instruction.op, instruction.result
        operands = [result] * (op in _READ_THEIR_RESULT) + list(instruction.operands)
        if op in ("load", "store"):
            op = self._transfer(instruction)
        elif result.kind in _KINDS and (result.kind is not Kind.FLOAT or op == "convert"):
            op += f".{_KINDS[result.kind]}"
        return f"{self._operand(result)} = {op} {', '.join(map(self._operand, operands))}"

    def _transfer(self, instruction: Instruction) -> str:
        """A load or store of another dtype than the lanes' includes a cast, which is an instruction too."""
        source, result = instruction.operands[0], instruction.result
        array, value = (source, result) if instruction.op == "load" else (result, source)
        if not (isinstance(array, Place) and isinstance(array.slot, Stream)):
            return instruction.op
        casts = not array.slot.dtype.has_two_words and _KINDS.get(value.kind) != array.slot.dtype.label
        return f"{instruction.op}+cast" if casts else instruction.op

    def _operand(self, operand: Place | Value) -> str:
        if isinstance(operand, Value):
            return self._scalar(operand)
        slot = operand.slot
        if isinstance(slot, Temporary) and self.family is Family.REGISTER:
            return f"{'mask' if slot.is_mask else 'reg'}{slot.number}"
        return buffer_name(slot) if isinstance(slot, Temporary) else stream_name(slot)

    def _scalar(self, value: Value) -> str:
        if value.is_const:
            return str(np.float32(value.detail) if isinstance(value.detail, float) else value.detail)
        return f"tiling.{self.fields[value]}" if value.on_host else f"{value.detail.stream.name}[0]"
