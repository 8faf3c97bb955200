"""Writes a body as one vector function of the register API (ascend950), and the call that starts it."""

from opgen.dtypes import DType, Packed, Unpacked
from opgen.emit.kernel.steps import Steps
from opgen.emit.kernel.writer import (
    COMPARE_MODES,
    ROUND_MODES,
    FunctionUse,
    VectorFunction,
    Writer,
)
from opgen.identifiers import Identifiers, stem
from opgen.kernel.instances import Instance
from opgen.language import operations
from opgen.lower.ir import Kind, Value
from opgen.lower.program import Body, Instruction, Place
from opgen.lower.streams import Role, Scope, Stream

_CALLS = {
    **{op: op.capitalize() for op in ("add", "sub", "mul", "div", "min", "max", "neg", "abs", "exp", "sqrt")},
    **{op: op.capitalize() for op in operations.LOGICAL},
    **{f"bitwise_{op}": op.capitalize() for op in ("and", "or", "xor")},
    "log": "Ln",
    "leaky": "LeakyRelu",
    "exp_difference": "ExpSub",
    "multiply_add": "MulDstAdd",
    "add_product": "MulAddDst",
}
_SCALAR_CALLS = {"add": "Adds", "mul": "Muls", "min": "Mins", "max": "Maxs", "add_product": "Axpy"}
_LOCALS = ("mask", "count", "offset", "vectors", "line", "lines", "width", "pitch", "vectorPitch")


class RegisterWriter(Writer):
    def shape_members(self) -> dict[str, str]:
        pitch = "tiling.vectorLines > 1 ? static_cast<uint32_t>(tiling.pitch) : 0"
        return {"vectorPitch": pitch} if self.sweep.expanded else {}

    def body(self, method: str, body: Body, instance: Instance) -> list[str]:
        if not body.loop:
            return []
        builder = _FunctionBuilder(self, body, instance)
        function = builder.build()
        fresh = FunctionUse(self.sweep.prefix + method.replace("Run", "Compute"), f"vf{len(self.functions)}", [])
        use = self.functions.setdefault(function, fresh)
        use.instances.append(instance)
        parameters = ", ".join(parameter.split()[-1] for parameter in function.template_parameters)
        callee = f"{use.placeholder}<{parameters}>" if parameters else use.placeholder
        return [_text(f"asc_vf_call<{callee}>", *builder.arguments.values())]


class _FunctionBuilder:
    def __init__(self, writer: Writer, body: Body, instance: Instance) -> None:
        self._writer = writer
        self._steps = Steps(body)
        self._body = self._steps.body
        self._lane = writer.element(body.lane, instance)
        self._instance = instance
        self._names = Identifiers(_LOCALS)
        self._registers: dict[str, str] = {}
        self._declares_mask = True
        self._loaded_words: set[Stream] = set()
        self.arguments: dict[str, str] = {}
        """The call's argument for each of the function's parameters."""

    def build(self) -> VectorFunction:
        body = self._body
        for stream in body.streams:
            self._address(stream)
        setup = [line for instruction in body.setup for line in self._lines(instruction)]
        loop = list(self._writer.commented(self._steps, self._lines))
        needs_mask = any(instruction.op != "fill" for instruction in body.setup)
        mask = [f"Reg::MaskReg mask = Reg::CreateMask<{self._lane}, Reg::MaskPattern::ALL>();"] * needs_mask
        self._declares_mask = not needs_mask
        loops = self._loop_over_block(loop) if self._writer.is_blocked(body) else self._loop_over_count(loop)
        declarations = sorted(self._registers.values(), key=lambda line: line.startswith("Reg::MaskReg"))
        lines = (*declarations, *mask, *setup, *loops)
        words = set(" ".join((*self.arguments, *lines)).translate(str.maketrans("<>*,!(", "      ")).split())
        template = [f"typename {each.name}" for each in self._writer.kernel.types if each.name in words]
        template += [f"bool {flag}" for flag in ("LINES_ARE_ROWS", "STACKED") if flag in words]
        return VectorFunction(tuple(template), tuple(self.arguments), lines)

    def _loop_over_count(self, loop: list[str]) -> list[str]:
        self.arguments["uint32_t count"] = "count"
        return self._vector_loop("count", loop)

    def _loop_over_block(self, loop: list[str]) -> list[str]:
        self.arguments |= {
            "uint16_t lines": "static_cast<uint16_t>(block.lines)",
            "uint32_t width": "block.width",
            "uint32_t pitch": "block.pitch",
        }
        bound, *inner = self._vector_loop("width", loop, counted="count")
        return [bound, "for (uint16_t line = 0; line < lines; ++line) {", "uint32_t count = width;", *inner, "}"]

    def _vector_loop(self, length: str, loop: list[str], counted: str = "") -> list[str]:
        lane = self._lane
        return [
            f"const uint16_t vectors = static_cast<uint16_t>(({length} + LANES<{lane}> - 1) / LANES<{lane}>);",
            "for (uint16_t i = 0; i < vectors; ++i) {",
            f"const uint32_t offset = i * LANES<{lane}>;",
            f"{'Reg::MaskReg ' * self._declares_mask}mask = Reg::UpdateMask<{lane}>({counted or length});",
            *loop,
            "}",
        ]

    def _lines(self, instruction: Instruction) -> list[str]:
        op, result, operands = instruction.op, instruction.result, instruction.operands
        if op == "load":
            return self._load(instruction)
        kind = operands[0].kind if op in operations.COMPARISONS else result.kind
        sources = [self._operand(operand, kind) for operand in operands]
        if op == "store":
            return self._cast_in_place("Store", result, sources[0]) or [self._transfer("Store", result, sources)]
        target = self._register(result)
        has_scalar = isinstance(operands[-1], Value)
        if op in ("fill", "move"):
            return [_text("Reg::Duplicate" if op == "fill" else "Reg::Move", target, *sources)]
        if op == "reinterpret":
            return [_text("Reg::Move", target, f"reinterpret_cast<Reg::RegTensor<{kind.value}>&>({sources[0]})")]
        if op == "pick":
            return [_text("Reg::Select", target, *sources[1:], sources[0])]
        if op == "shift_right":
            return [_text("Reg::ShiftRights", target, sources[0], f"static_cast<int16_t>({sources[1]})", "mask")]
        return [_text(self._function(instruction, kind, has_scalar), target, *sources, "mask")]

    def _function(self, instruction: Instruction, kind: Kind, has_scalar: bool) -> str:
        op = instruction.op
        if op in operations.COMPARISONS:
            return f"Reg::Compare{'s' * has_scalar}<{self._writer.element(kind, self._instance)}, {COMPARE_MODES[op]}>"
        if op in ROUND_MODES:
            return f"Reg::Truncate<float, AscendC::RoundMode::{ROUND_MODES[op]}>"
        if op == "round_to":
            signature, types = self._instance.signature, self._writer.kernel.types
            parameters = (each.name for each in types if each.source.dtype(signature) is instruction.detail)
            return f"{self._writer.helper('RoundTo')}<{next(parameters, instruction.detail.device)}>"
        if op in ("encode", "decode"):
            return f"{self._writer.helper(op.capitalize())}<{instruction.detail.device}>"
        if op == "convert" and kind is Kind.INT32:
            return f"Reg::Cast<int32_t, float, {self._writer.helper('TO_INTEGER')}>"
        if op == "convert":
            return f"Reg::Cast<float, int32_t, {self._writer.helper('FROM_INTEGER')}>"
        return f"Reg::{_SCALAR_CALLS[op] if has_scalar and op in _SCALAR_CALLS else _CALLS[op]}"

    def _load(self, instruction: Instruction) -> list[str]:
        stream = instruction.detail.stream
        source = Place(stream, instruction.result.kind)
        if not stream.dtype.has_two_words:
            target = self._register(instruction.result)
            return self._cast_in_place("Load", source, target) or [self._transfer("Load", source, [target])]
        # One load fills both words of an int64, so each has a register of its own from then on.
        if stream in self._loaded_words:
            return []
        self._loaded_words.add(stream)
        loads = (each for each in self._body.loop if each.op == "load" and each.detail.stream == stream)
        places = {each.detail.word: each.result for each in loads}
        words = [self._register(places.get(word) or Place(stream, Kind.INT32, "unused")) for word in (0, 1)]
        return [self._transfer("Load", source, words)]

    def _transfer(self, direction: str, array: Place, registers: list[str]) -> str:
        stream, helper = array.slot, self._writer.helper
        assert isinstance(stream, Stream)
        address = self._address(stream)
        if stream.scope is not self._body.scope:
            offset = "offset"
            if stream.scope is Scope.POSITION and self._writer.sweep.expanded:
                self.arguments["uint32_t vectorPitch"] = "vectorPitch_"
                offset = "line * vectorPitch + offset"
                if not self._writer.sweep.stacks:
                    return _text("Reg::LoadAlign", *registers, f"{address} + {offset}")
            spread = f"{helper('LoadSpread')}<{self._writer.is_per_line(stream)}>"
            return _text(spread, *registers, address, "line", offset)
        is_native = stream.role is Role.CARRIER or array.kind is Kind.HALF or self._ways(array) == {Unpacked.NATIVE}
        converts = {Kind.FLOAT: "Float", Kind.INT32: "Words" if stream.dtype.has_two_words else "Integer"}
        function = f"Reg::{direction}Align" if is_native else helper(direction + converts[array.kind])
        if not is_native:
            self._writer.moved.setdefault(function, set()).add(stream.dtype)
        address += self._offset
        if direction == "Store":
            return _text(function, address, *registers, "mask")
        return _text(function, *registers, address, *([] if is_native or stream.dtype.has_two_words else ["mask"]))

    @property
    def _offset(self) -> str:
        return " + line * pitch + offset" if self._writer.is_blocked(self._body) else " + offset"

    def _ways(self, array: Place) -> set[Packed | Unpacked]:
        """How the array is moved by the instances that may share this function. Only several ways need a helper."""
        stream, writer = array.slot, self._writer
        assert isinstance(stream, Stream)
        if self._instance in writer.generic:
            return {Unpacked.NATIVE}
        if stream.role is Role.CARRIER:
            return set()
        streams = writer.sweep.array(stream).streams
        alike = (each for each in streams if each not in writer.generic and self._has_lane(each))
        return {streams[each].dtype.register for each in alike if streams[each].dtype.is_float == stream.dtype.is_float}

    def _has_lane(self, instance: Instance) -> bool:
        return self._writer.program(instance).stages[0].tile.lane is self._body.lane

    def _cast_in_place(self, direction: str, array: Place, register: str) -> list[str]:
        """A load or a store of floats that are always narrower than their lanes; empty for any other."""
        stream = array.slot
        assert isinstance(stream, Stream)
        way = stream.dtype.register
        if array.kind is not Kind.FLOAT or stream.scope is not self._body.scope or not isinstance(way, Packed):
            return []
        if self._ways(array) != {way}:
            return []
        element, address = self._writer.sweep.array(stream).tensor.type, self._address(stream) + self._offset
        narrow = self._names.name(("narrow", element), "narrowReg")
        self._registers[narrow] = f"Reg::RegTensor<{element}> {narrow};"
        if direction == "Load":
            load = _text(f"Reg::LoadAlign<{element}, Reg::LoadDist::{way.unpack}>", narrow, address)
            return [load, _text(f"Reg::Cast<float, {element}, WIDEN>", register, narrow, "mask")]
        store = _text(f"Reg::StoreAlign<{element}, Reg::StoreDist::{way.pack}>", address, narrow, "mask")
        return [_text(f"Reg::Cast<{element}, float, NARROW>", narrow, register, "mask"), store]

    def _address(self, stream: Stream) -> str:
        if stream.role is Role.CARRIER:
            kind = Kind.FLOAT if stream.dtype is DType.FLOAT32 else Kind.INT32
            name, element, tensor = f"{self._carried(stream)}Buf", kind.value, self._writer.tensor(stream, kind)
        else:
            array = self._writer.sweep.array(stream)
            name, element, tensor = stem(array.member), array.tensor.type, self._writer.tensor(stream, Kind.FLOAT)
        name = self._names.name(stream, f"{name}Addr")
        self.arguments[f"__ubuf__ {element}* {name}"] = f"Address({tensor})"
        return name

    def _carried(self, carrier: Stream) -> str:
        """A carrier may hold several values in turn. This body's is the one that it loads or stores."""
        for each in (*self._body.setup, *self._body.loop):
            if each.op == "load" and each.detail.stream == carrier:
                return stem(each.detail.origin)
            if each.result.slot == carrier and isinstance(each.operands[0], Place):
                return stem(each.operands[0].name)
        return carrier.name

    def _operand(self, operand: Place | Value, kind: Kind) -> str:
        if isinstance(operand, Place):
            return self._register(operand)
        scalars, lane = self._writer.scalars, self._writer.element(kind, self._instance)
        if (name := scalars.name(operand)) is None:
            return scalars.text(operand, lane)
        # A vector function does no scalar conversions, so its caller narrows the value.
        element = lane if kind is Kind.HALF or self._instance in self._writer.generic else scalars.members[name]
        self.arguments[f"{element} {name}"] = scalars.text(operand, lane, "_")
        return name

    def _register(self, place: Place) -> str:
        is_mask = place.kind is Kind.BOOL
        name = self._names.name(place, stem(place.name) + ("Mask" if is_mask else "Reg"))
        declared = "MaskReg" if is_mask else f"RegTensor<{self._writer.element(place.kind, self._instance)}>"
        self._registers[name] = f"Reg::{declared} {name};"
        return name


def _text(function: str, *arguments: str) -> str:
    return f"{function}({', '.join(arguments)});"
