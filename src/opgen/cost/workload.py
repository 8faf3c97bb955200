"""The call whose cost is wanted: a shape and a dtype for each input, and the attrs."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import cast

import numpy as np

from opgen.check.cases import input_dtypes
from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit import samples
from opgen.errors import InputError, suggest
from opgen.language.axes import listed
from opgen.sim import AttrValue, Definition, TensorInfo
from opgen.sim.types import Array, Info, members
from opgen.space import shapes
from opgen.space.operator import Operator
from opgen.space.shapes import CallShapes, Shape
from opgen.spec.model import ROW_RULES, SHAPING_RULES, ShapeRule

USUAL_SHAPE = (1024, 4096)
MOST_BYTES = 256 << 30
"""Of all inputs together. No card holds as much."""


@dataclass(frozen=True)
class Shapes:
    """`full` is the shape of the largest inputs, and the others follow from it unless they are `named`."""

    full: Shape | None = None
    named: Mapping[str, Shape] = field(default_factory=dict)
    absent: frozenset[str] = frozenset()
    """The optional inputs that the call leaves out."""
    further: tuple[Shape, ...] = ()
    """For tensor lists: the full shape at each position after the first."""

    def without(self, names: Collection[str]) -> "Shapes":
        return replace(self, named={name: shape for name, shape in self.named.items() if name not in names})


@dataclass(frozen=True)
class Workload:
    inputs: Mapping[str, TensorInfo]
    attrs: Mapping[str, AttrValue]
    lists: Mapping[str, Sequence[TensorInfo]] = field(default_factory=dict)
    """The inputs that have several tensors. `inputs` has the first of each."""

    def __str__(self) -> str:
        more = {name: f" and {len(tensors) - 1} more" for name, tensors in self.lists.items()}
        return ", ".join(f"{name} {list(info.shape)}{more.get(name, '')}" for name, info in self.inputs.items())

    @property
    def tensors(self) -> dict[str, Info]:
        return {**self.inputs, **self.lists}

    @property
    def input_bytes(self) -> dict[str, int]:
        return {
            name: sum(prod(info.shape) * info.dtype.size for info in members(own)) for name, own in self.tensors.items()
        }

    @property
    def fits_simulator(self) -> bool:
        return sum(self.input_bytes.values()) <= MOST_BYTES

    def require_countable(self) -> None:
        if not self.fits_simulator:
            message = f"the inputs ({self}) take more than {MOST_BYTES >> 30} GiB, which is too much to simulate"
            raise InputError(message, fix="no card holds them; give a smaller shape")

    def arrays(self) -> dict[str, Array]:
        """Ones, which take no memory."""
        self.require_countable()
        return {name: np.broadcast_to(np.ones((), info.dtype.numpy), info.shape) for name, info in self.inputs.items()}

    def renamed(self, own: Definition, other: Definition, extra: Mapping[str, Shape] | None = None) -> "Workload":
        """The same call of another operator. Inputs pair up by name if they all can, else by place; attrs by name.

        `extra` has the shapes of inputs that only the other has.
        """
        extra = extra or {}
        # The values of an input that the host reads are among the attrs, and go to the input at the same place.
        pairs = zip(own.inputs, other.inputs, strict=False)
        read = {its.name: self.attrs[mine.name] for mine, its in pairs if mine.name in self.attrs and its.read_by_host}
        names = [port.name for port in other.inputs if port.name not in {*extra, *read}]
        by_name = set(self.inputs) <= set(names)
        places = dict(zip((port.name for port in own.inputs if port.name not in self.attrs), names, strict=False))
        inputs = {name if by_name else places.get(name, ""): info for name, info in self.inputs.items()}
        missing = [port.name for port in other.inputs if not (port.optional or port.name in {*inputs, *extra, *read})]
        if missing or "" in inputs:
            its_names = ", ".join(port.name for port in other.inputs)
            message = f"{own.op_type} takes {', '.join(self.inputs)}, and {other.op_type} takes {its_names}"
            fix = f"give `--shape {missing[0]}=SHAPE`, or " if missing else ""
            raise InputError(message, fix=f"{fix}compare operators that have the same inputs")
        if extra:
            given = {(name, info.dtype) for name, info in inputs.items()}
            dtypes = max(other.signatures, key=lambda signature: len(given & signature.items()))
            inputs |= {name: TensorInfo(shape, dtypes[name]) for name, shape in extra.items()}
        attrs = {attr.name: attr.default for attr in own.attrs if attr.default is not None} | dict(self.attrs)
        types = {attr.name: attr.type for attr in own.attrs}
        shared = [attr.name for attr in other.attrs if attr.name in attrs and types.get(attr.name) == attr.type]
        lists = {name if by_name else places[name]: tensors for name, tensors in self.lists.items()}
        return Workload(inputs, read | {name: attrs[name] for name in shared}, lists)


def spec_dtypes(
    operator: Operator, family: Family = Family.REGISTER, attrs: Mapping[str, object] | None = None
) -> dict[DType, dict[str, DType]]:
    """The dtypes of the inputs, for each main dtype. It is for the operator to refuse attrs that suit none."""
    spec, usual = operator.spec, samples.sample_attrs(operator)
    offered = spec.signatures_on(family)
    suiting = [each for each in offered if each.agrees_with({**usual, **(attrs or {})})] or offered
    return _by_main((signature.main, input_dtypes(spec, signature)) for signature in suiting)


def definition_dtypes(definition: Definition) -> dict[DType, dict[str, DType]]:
    """Without a spec, the main dtype is that of the port with the most."""
    ports = (*definition.inputs, *definition.outputs)
    main = max(ports, key=lambda port: (not port.read_by_host, len(set(port.dtypes)))).name
    names = [port.name for port in definition.inputs]
    return _by_main((each[main], {name: each[name] for name in names}) for each in definition.signatures)


def _by_main(combinations: Iterable[tuple[DType, dict[str, DType]]]) -> dict[DType, dict[str, DType]]:
    """Of several combinations, the one in which most inputs have the main dtype."""
    found: dict[DType, dict[str, DType]] = {}
    for main, inputs in combinations:
        found[main] = max(found.get(main, inputs), inputs, key=lambda each: [*each.values()].count(main))
    return found


def make_workload(
    operator: Operator | None, dtypes: Mapping[str, DType], given: Shapes, attrs: Mapping[str, AttrValue]
) -> Workload:
    """Optional inputs are present unless they are named as absent. Without a spec, every input has the full shape."""
    for name in (*given.named, *given.absent):
        if operator and any(attr.name == name for attr in operator.spec.host_inputs):
            raise InputError(f"the host reads '{name}', so its values matter", fix=f"give --attr {name}=VALUE")
        if name not in dtypes:
            raise InputError(f"--shape names '{name}', which is not an input", fix=suggest(name, dtypes))
    if operator:
        chosen, attrs = attrs, _required_attrs(operator) | dict(attrs)
        sizes = _input_shapes(operator, given, attrs)
        attrs = {**attrs, **_held_shapes(operator, sizes, attrs), **chosen}
    else:
        sizes = dict.fromkeys(dtypes, USUAL_SHAPE if given.full is None else given.full)
    sizes |= given.named
    skipped = {*given.absent, *attrs}
    inputs = {name: TensorInfo(sizes[name], dtype) for name, dtype in dtypes.items() if name not in skipped}
    return _with_lists(operator, Workload(inputs, attrs), given.further) if given.further else Workload(inputs, attrs)


def _held_shapes(
    operator: Operator, sizes: Mapping[str, Shape], attrs: Mapping[str, AttrValue]
) -> dict[str, AttrValue]:
    """For each `shape` input, as many of the call's last sizes as its first trailing input has, or one."""
    if not operator.spec.shape_inputs:
        return {}
    common = shapes.common_shape(operator, sizes, cast(shapes.Attrs, attrs))
    ranks = (len(shape) for name, shape in sizes.items() if operator.inputs[name].rule is ShapeRule.TRAILING)
    last = list(common[-next(ranks, 1) :])
    return {attr.name: last for attr in operator.spec.shape_inputs}


def _with_lists(operator: Operator | None, first: Workload, further: Sequence[Shape]) -> Workload:
    if not operator or not operator.spec.has_lists:
        raise InputError("--shape has several shapes, which only a spec with tensor lists takes", fix="give one")
    inputs, lists = dict(first.inputs), {}
    for port, info in ((port, first.inputs[port.name]) for port in operator.spec.inputs):
        if port.is_list:
            lists[port.name] = [
                info,
                *(replace(info, shape=each) if port.shape is ShapeRule.SAME else info for each in further),
            ]
        elif port.per_tensor:
            inputs[port.name] = replace(info, shape=(1 + len(further),))
    return Workload(inputs, first.attrs, lists)


def _required_attrs(operator: Operator) -> dict[str, AttrValue]:
    values = samples.sample_attrs(operator)
    required = [attr for attr in operator.spec.attrs if attr.default is None]
    return {attr.name: np.ravel(values[attr.name]).tolist() if attr.is_list else values[attr.name] for attr in required}


def _input_shapes(operator: Operator, given: Shapes, given_attrs: Mapping[str, AttrValue]) -> dict[str, Shape]:
    attrs = samples.sample_attrs(operator)
    for attr in (attr for attr in samples.axis_attrs(operator) if attr.name in given_attrs):
        entries = tuple(np.ravel(given_attrs[attr.name]).tolist())
        attrs[attr.name] = entries if attr.is_sequence else (*entries, attrs[attr.name])[0]
    for attr in (attr for attr in operator.spec.shape_inputs if attr.name in given_attrs):
        attrs[attr.name] = tuple(np.ravel(given_attrs[attr.name]).tolist()) or attrs[attr.name]
    numbers = (runs.value[1] for runs in operator.runs)
    attrs |= {name: given_attrs[name] for name in numbers if name in given_attrs}
    common = full = samples.sized_shape(operator, *USUAL_SHAPE, attrs) if given.full is None else given.full
    halved = [name for name, access in operator.inputs.items() if access.whole and access.rule in SHAPING_RULES]
    if halved and full and operator.split is not None:
        (axis,) = CallShapes(operator, full, {}, attrs).indices(listed(operator.split))
        common = shapes.resized(full, axis, full[axis] // 2)
    sizes = shapes.input_shapes(operator, common, attrs) | dict.fromkeys(halved, full) | dict(given.named)
    # The rows may follow from a trailing input that is named.
    call = CallShapes(operator, common, sizes, attrs)
    reduced = (name for name, access in operator.inputs.items() if access.rule in ROW_RULES and name not in given.named)
    return sizes | {name: call.aligned(name)[: len(common)] for name in reduced}
