"""What each port of a backward operator stands for in the forward one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from opgen.dtypes import DType
from opgen.emit.binding.schema import TorchOp
from opgen.errors import InputError, Position, Problem, suggest
from opgen.language.axes import NO_AXES
from opgen.spec.model import ROW_RULES, VECTOR_RULES, Attr, AttrType, OpSpec, Port, Signature


class Role(Enum):
    INPUT = auto()
    OUTPUT = auto()
    GRADIENT = auto()


@dataclass(frozen=True)
class Source:
    """A forward input, a forward output, or the gradient of one. An updated port, as a value, is the input."""

    role: Role
    name: str


@dataclass(frozen=True)
class Match:
    """`inputs` and `attrs` are keyed by the backward operator's names, and lack those that keep their default.

    `gradients` has the backward output for each forward input that gets one. `casts` has the inputs to convert.
    """

    backward: TorchOp
    inputs: Mapping[str, Source]
    attrs: Mapping[str, Attr]
    gradients: Mapping[str, Port]
    casts: Mapping[str, DType]

    def takes(self, role: Role, name: str) -> list[Port]:
        return [port for port in self.backward.inputs if self.inputs.get(port.name) == Source(role, name)]


def match_ports(forward: TorchOp, backward: TorchOp) -> Match:
    """Raises InputError, at the forward spec's `backward` key, with all that does not fit."""
    matcher = _Matcher(forward, backward)
    match = matcher.match()
    if matcher.problems:
        raise InputError(matcher.problems)
    return match


def key_position(spec: OpSpec) -> Position:
    return spec.backward.position if spec.backward else spec.position


class _Matcher:
    def __init__(self, forward: TorchOp, backward: TorchOp) -> None:
        self._forward, self._backward = forward, backward
        self._spec, self._other = forward.operator.spec, backward.operator.spec
        self.problems: list[Problem] = []
        own = [port.name for port in self._other.inputs + self._other.outputs]
        own += [attr.name for attr in self._other.attrs]
        renamed = self._spec.backward.ports if self._spec.backward else {}
        # A derived spec has the forward one's names, also where it shadows the bundled one that `ports` was for.
        self._renamed = {} if self._other.derived else renamed
        self._words = {name: self._renamed.get(name, name) for name in own}
        for name in (name for name in self._renamed if name not in own):
            self._refuse(f"has no port or attr '{name[:80]}', which 'ports' names", suggest(name[:80], own))

    def match(self) -> Match:
        inputs, gradients = dict(self._inputs()), dict(self._gradients())
        match = Match(self._backward, inputs, dict(self._attrs()), gradients, dict(self._casts(inputs)))
        if not self.problems and not any(source.role is Role.GRADIENT for source in inputs.values()):
            self._refuse("takes no output's gradient", self._mapping("its input", self._forward.outputs[0]))
        if self._spec.has_lists != self._other.has_lists:
            self._refuse(f"takes tensor lists only if {self._spec.op} does", "name another spec")
        if not self.problems and not gradients:
            self._refuse("gives no input's gradient", self._mapping("its output", self._forward.inputs[0]))
        if not self.problems and not any(self._accepts(match, each) for each in self._spec.signatures):
            self._refuse(f"takes none of the dtypes that {self._spec.op} has", "give the two specs the same dtypes")
        return match

    def _refuse(self, objection: str, fix: str) -> None:
        if self._other.derived:
            fix = f"if it is stale, run `opgen derive {self._other.name} --update`; else {fix}"
        self.problems.append(
            Problem(f"the backward spec {self._other.name} {objection}", key_position(self._spec), fix)
        )

    def _mapping(self, port: str, of: Port) -> str:
        return f"say which it is: 'backward: {{spec: {self._other.name}, ports: {{<{port}>: d{of.name}}}}}'"

    def _gradient_word(self, of: Port, among: tuple[Port, ...]) -> str:
        """`opgen derive` writes `grad_<name>` where `d<name>` is taken."""
        words = {self._words[port.name] for port in among} - {port.name for port in self._spec.inputs}
        return f"grad_{of.name}" if f"grad_{of.name}" in words else f"d{of.name}"

    def _inputs(self) -> Iterator[tuple[str, Source]]:
        forward = self._forward
        known = {port.name: Source(Role.OUTPUT, port.name) for port in forward.outputs}
        for port in forward.outputs:
            known[self._gradient_word(port, self._other.inputs)] = Source(Role.GRADIENT, port.name)
        known |= {port.name: Source(Role.INPUT, port.name) for port in forward.inputs}
        optional = [Source(Role.INPUT, port.name) for port in forward.inputs if port.optional]
        hidden = [port.name for port in self._spec.inputs if port not in forward.inputs]
        for port in self._backward.inputs:
            word = self._words[port.name]
            if word in known:
                yield port.name, known[word]
                if known[word] in optional and not port.optional:
                    self._refuse(f"requires '{port.name}', which may be absent", "make it optional there too")
            elif word in hidden and not port.optional:
                self._refuse(f"requires '{word}', which this spec's API leaves out", "add it to 'parameters'")
            elif word not in hidden and (port.name in self._renamed or not port.optional):
                fix = f"map it under 'backward: {{spec: {self._other.name}, ports: ...}}' to one of: {', '.join(known)}"
                self._refuse(f"has the input '{port.name}', and nothing here is named '{word[:80]}'", fix)

    def _gradients(self) -> Iterator[tuple[str, Port]]:
        known = {self._gradient_word(port, self._other.outputs): port for port in self._spec.inputs}
        found: dict[str, str] = {}
        for port in self._backward.outputs:
            word = self._words[port.name]
            of = known.get(word)
            if of is None and port.name in self._renamed:
                self._refuse(f"gives '{port.name}' as '{word[:80]}', no input's gradient", suggest(word[:80], known))
            if of is None or of not in self._forward.inputs:
                continue
            if found.setdefault(of.name, port.name) != port.name:
                self._refuse(f"gives both '{found[of.name]}' and '{port.name}' as '{word}'", "map only one of them")
            # PyTorch sums a gradient down to its input's shape, but lines the two up at their last axes.
            shapes = (case.outputs[port.name] for case in self._backward.operator.cases)
            if of.shape in (*VECTOR_RULES, *ROW_RULES) and any(shape.reduced == NO_AXES for shape in shapes):
                self._refuse(f"does not sum '{port.name}' to the shape of '{of.name}'", "use sum_to in its formula")
            yield of.name, port

    def _attrs(self) -> Iterator[tuple[str, Attr]]:
        known = {attr.name: attr for attr in self._spec.attrs}
        for attr in self._other.attrs:
            word = self._words[attr.name]
            given = known.get(word)
            if given is None:
                if attr.default is None or attr.name in self._renamed:
                    fix = "give it a default, or map it under 'ports' to an attr of this spec"
                    self._refuse(f"has the attr '{attr.name}', and no attr here is named '{word[:80]}'", fix)
            elif _kind(given) != _kind(attr):
                self._refuse(f"has another type for the attr '{attr.name}'", "declare the two alike")
            elif attr in self._backward.attrs:
                yield attr.name, given
            elif given in self._forward.attrs or given.default != attr.default:
                self._refuse(f"leaves '{attr.name}' out of its API", "add it to its 'aclnn.parameters'")

    def _casts(self, inputs: Mapping[str, Source]) -> Iterator[tuple[str, DType]]:
        """A port with one float dtype takes any other, as LayerNorm's gradient takes the saved mean."""
        for port in (port for port in self._backward.inputs if port.name in inputs and len(port.dtypes) == 1):
            given = {self._dtype(inputs[port.name], signature) for signature in self._spec.signatures}
            if given != {*port.dtypes} and all(dtype.is_float for dtype in (*given, *port.dtypes)):
                yield port.name, port.dtypes[0]

    def _dtype(self, source: Source, signature: Signature) -> DType:
        ports = (*self._spec.inputs, *self._spec.outputs)
        return (*signature.inputs, *signature.outputs)[[port.name for port in ports].index(source.name)]

    def _accepts(self, match: Match, signature: Signature) -> bool:
        passed = {name: self._dtype(source, signature) for name, source in match.inputs.items()} | dict(match.casts)
        return any(
            all(
                passed.get(port.name, dtype) is dtype
                for port, dtype in zip(self._other.inputs, each.inputs, strict=True)
            )
            for each in self._other.signatures
        )


def _kind(attr: Attr) -> tuple[AttrType, bool]:
    return AttrType.INT if attr.type in (AttrType.AXIS, AttrType.AXES, AttrType.SHAPE) else attr.type, attr.is_sequence
