"""Writes instructions as calls of the memory API (ascend910b and ascend910_93)."""

import re

from opgen.dtypes import DType
from opgen.emit.kernel.steps import Steps
from opgen.emit.kernel.writer import COMPARE_MODES, KIND_SUFFIXES, ROUND_MODES, Writer
from opgen.identifiers import Identifiers, stem
from opgen.kernel.instances import Instance
from opgen.kernel.ports import MAIN_TYPE
from opgen.language import operations
from opgen.lower.ir import Kind, Value
from opgen.lower.plan import SCRATCH, TABLE_SCRATCH, WORD_OFFSETS, buffer_name
from opgen.lower.program import KIND_BYTES, NATIVE_KINDS, Body, Instruction, Place, Temporary
from opgen.lower.streams import Role, Scope, Stream

BARRIER = "AscendC::PipeBarrier<PIPE_V>();"
_CALLS = {
    **{op: op.capitalize() for op in ("add", "sub", "mul", "div", "min", "max", "abs", "exp", "sqrt")},
    "log": "Ln",
    "leaky": "LeakyRelu",
    "shift_right": "ShiftRight",
    "fill": "Duplicate",
    "add_product": "Axpy",
}
_ON_BITS = {"bitwise_and": "BitwiseAnd", "bitwise_or": "BitwiseOr", "reinterpret": "CopyBits"}
_SCALAR_FORMS = frozenset({"add", "mul", "min", "max"})
_REVERSED = {"sub": "sub_from", "div": "div_into", "load": "copy"}
_NARROW_DTYPES = {Kind.HALF: DType.FLOAT16, Kind.BFLOAT: DType.BFLOAT16}


class MemoryWriter(Writer):
    def shape_members(self) -> dict[str, str]:
        return {"vectorLines": "tiling.vectorLines"} if "vectors" in self.sweep.queues else {}

    def setup(self, instance: Instance) -> list[str]:
        lines = []
        if any(stream.dtype.has_two_words and stream.role is Role.OUTPUT for stream in self.program(instance).streams):
            table, scratch = f"{WORD_OFFSETS}_.Get<int32_t>()", f"{TABLE_SCRATCH}_.Get<float>()"
            lines.append(f"{self.helper('BuildWordOffsets')}({table}, {scratch}, tile);")
        program = self.program(instance)
        if (body := program.stages[0].tile).setup:
            lines += ["// These are the same for every tile.", *_Calls(self, body, instance, "tile").setup()]
        lines = ["const uint32_t tile = static_cast<uint32_t>(tiling.tile);", *lines] if lines else []
        for fill in (each for body in program.bodies if body.scope is Scope.ROW for each in body.setup):
            assert isinstance(fill.operands[0], Value)
            value = self.scalars.text(fill.operands[0], fill.result.kind.value, "_")
            lines.append(_text("Duplicate", self.slot_tensor(fill.result), value, "rowCapacity_") + ";")
        return [*lines, BARRIER] if lines else []

    def body(self, method: str, body: Body, instance: Instance) -> list[str]:
        if not body.loop:
            return []
        lines = _Calls(self, body, instance, "count").loop()
        counts = self.is_blocked(body) and any(re.search(r"\bcount\)", line) for line in lines)
        return ["const uint32_t count = block.Span();", *lines] if counts else lines


class _Calls:
    """The calls of one body, after the declarations of the tensors that they name."""

    def __init__(self, writer: Writer, body: Body, instance: Instance, count: str) -> None:
        self._writer = writer
        self._steps = Steps(body)
        self._body = self._steps.body
        self._instance = instance
        self._count = count
        self._names = Identifiers()
        self._declarations: dict[str, str] = {}

    def setup(self) -> list[str]:
        calls = [line for instruction in self._body.setup for line in self._with_barrier(instruction)]
        return [*self._declarations.values(), *calls]

    def loop(self) -> list[str]:
        calls = list(self._writer.commented(self._steps, self._with_barrier))
        # The stages of a reduction share buffers, so each waits for the one before.
        if self._writer.sweep.reduces and not self._body.loop[0].barrier:
            calls.insert(0, BARRIER)
        return [*self._declarations.values(), *calls]

    def _with_barrier(self, instruction: Instruction) -> list[str]:
        return [*[BARRIER] * instruction.barrier, f"{self._call(instruction)};"]

    def _call(self, instruction: Instruction) -> str:
        op, result, operands = instruction.op, instruction.result, instruction.operands
        if any(map(self._is_repeated, operands)):
            return self._with_repeated(instruction)
        if op in ("load", "store", "move"):
            return self._transfer(instruction)
        first = operands[0]
        kind = first.kind if op in operations.COMPARISONS else result.kind
        arguments = [self._operand(operand, kind) for operand in (result, *operands)]
        has_scalar = isinstance(operands[-1], Value)
        if op in operations.COMPARISONS:
            whole = (
                f"{self._writer.helper('WholeRepeats')}<{self._writer.element(kind, self._instance)}>({self._count})"
            )
            # CANN 8.5.0 lacks the newer name, Compares.
            return _text("CompareScalar" if has_scalar else "Compare", *arguments, COMPARE_MODES[op], whole)
        if op in operations.LOGICAL:
            return f"{self._writer.helper('Mask' + op.capitalize())}({', '.join(arguments)}, {self._count})"
        if op == "pick" and kind is Kind.INT32:
            return f"{self._writer.helper('SelectInt')}({', '.join(arguments)}, {self._count})"
        if op == "pick":
            mode = f"AscendC::SELMODE::VSEL_TENSOR_{'SCALAR' if has_scalar else 'TENSOR'}_MODE"
            return _text("Select", *arguments, mode, self._count)
        if op in ROUND_MODES:
            return self._cast(arguments[0], arguments[1], ROUND_MODES[op])
        if op in _ON_BITS:
            return f"{self._writer.helper(_ON_BITS[op])}({', '.join(arguments)}, {self._count})"
        if op == "narrow_to_odd":
            return f"{self._writer.helper('NarrowToOdd')}({', '.join(arguments)}, {self._count})"
        if op == "convert":
            widens = KIND_BYTES[first.kind] < KIND_BYTES[kind]
            mode = "CAST_TRUNC" if kind is Kind.INT32 else "CAST_NONE" if widens else "CAST_RINT"
            return self._cast(arguments[0], arguments[1], mode)
        return _text(_CALLS[op] + "s" * (has_scalar and op in _SCALAR_FORMS), *arguments, self._count)

    def _is_repeated(self, operand: Place | Value) -> bool:
        return (
            isinstance(operand, Place)
            and isinstance(operand.slot, Stream)
            and operand.slot.scope is not self._body.scope
        )

    def _with_repeated(self, instruction: Instruction) -> str:
        """An operation on a tile and the values of rows or positions. A load only spreads those."""
        result, writer = instruction.result, self._writer
        values = next(filter(self._is_repeated, instruction.operands))
        assert isinstance(values, Place) and isinstance(values.slot, Stream)
        tile = next((each for each in instruction.operands if each is not values), result)
        op = _REVERSED.get(instruction.op, instruction.op) if values is instruction.operands[0] else instruction.op
        has_columns = not all(each.lines_are_rows for each in writer.sweep.schedules)
        if values.slot.scope is Scope.ROW or (has_columns and not writer.sweep.expanded):
            writer.helper("CopyToBlocks")
        operation = writer.helper(f"Operation::{op.upper()}")
        arguments = [self._view(result), self._operand(tile, result.kind), writer.tensor(values.slot, result.kind)]
        arguments += [
            f"{SCRATCH}_.Get<{result.kind.value}>()",
            "block",
            *["vectorLines_"] * (values.slot.scope is Scope.POSITION),
        ]
        return (
            f"{writer.helper('WithRepeated')}<{operation}, {writer.is_per_line(values.slot)}>({', '.join(arguments)})"
        )

    def _transfer(self, instruction: Instruction) -> str:
        op, result, source = instruction.op, instruction.result, instruction.operands[0]
        assert isinstance(source, Place)
        stream = {"load": source.slot, "store": result.slot}.get(op)
        if not isinstance(stream, Stream):
            return self._copy(self._view(result), self._view(source), result.kind)
        array, helper = self._writer.tensor(stream, result.kind), self._writer.helper
        values = [self._operand(each, result.kind) for each in ([result] if op == "load" else instruction.operands)]
        if stream.dtype.has_two_words and op == "load":
            return f"{helper('LoadWord')}<{instruction.detail.word}>({values[0]}, {array}, {self._count})"
        if stream.dtype.has_two_words:
            table = f"{WORD_OFFSETS}_.Get<uint32_t>()"
            return f"{helper('StoreWords')}({array}, {', '.join(values)}, {table}, {self._count})"
        if op == "load":
            return self._cast(values[0], array, "CAST_NONE")
        if NATIVE_KINDS.get(stream.dtype) is result.kind:
            return self._copy(array, values[0], result.kind)
        return self._cast(array, values[0], "CAST_RINT")

    def _cast(self, result: str, source: str, mode: str) -> str:
        return _text("Cast", result, source, f"AscendC::RoundMode::{mode}", self._count)

    def _copy(self, result: str, source: str, kind: Kind) -> str:
        """A product with 1 keeps the sign of a zero, and takes any count."""
        one = {Kind.FLOAT: "1.0f", Kind.HALF: "static_cast<half>(1.0f)", Kind.INT32: "1"}[kind]
        one = f"static_cast<{MAIN_TYPE}>(1)" if self._instance in self._writer.generic else one
        return _text("Muls", result, source, one, self._count)

    def _operand(self, operand: Place | Value, kind: Kind) -> str:
        if isinstance(operand, Place):
            return self._view(operand)
        return self._writer.scalars.text(operand, self._writer.element(kind, self._instance), "_")

    def _view(self, place: Place) -> str:
        """The name of a tensor over the place's buffer, declared on first use."""
        slot, element = place.slot, self._element_type(place.kind)
        if isinstance(slot, Temporary) or slot.role is Role.CARRIER:
            base, source = buffer_name(slot), f"{buffer_name(slot)}_.Get<{element}>()"
            source = self._writer.tensor(slot, place.kind) if isinstance(slot, Stream) else source
        else:
            source = self._writer.tensor(slot, place.kind)
            is_native = NATIVE_KINDS.get(slot.dtype) is place.kind or _NARROW_DTYPES.get(place.kind) is slot.dtype
            if is_native and (slot.role is Role.INPUT or not place.name):
                return source
            base = f"{stem(self._writer.sweep.array(slot).member)}Spare"
            source += "" if is_native else f".template ReinterpretCast<{element}>()"
        suffix = "Mask" if place.kind is Kind.BOOL else "Local"
        name = self._names.name(place, stem(place.name) + suffix if place.name else base + KIND_SUFFIXES[place.kind])
        self._declarations[name] = f"const AscendC::LocalTensor<{element}> {name} = {source};"
        return name

    def _element_type(self, kind: Kind) -> str:
        """float16 and bfloat16 share their code if it names the type parameter."""
        if kind is Kind.BOOL:
            return "uint8_t"
        if self._instance in self._writer.generic:
            return MAIN_TYPE
        signature = self._instance.signature
        narrow = _NARROW_DTYPES.get(kind)
        parameters = (each.name for each in self._writer.kernel.types if each.source.dtype(signature) is narrow)
        return next(parameters, kind.value)


def _text(function: str, *arguments: str) -> str:
    return f"AscendC::{function}({', '.join(arguments)})"
