"""Asks an operator's real tiling where its boundaries are, and builds valid calls around them."""

import struct
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from opgen.check.cases import Case, Fill, folds, input_infos, port_dtypes, signature_label
from opgen.check.report import Finding, Status, ports_label
from opgen.check.tiling_data import ReadTiling, read_unedited
from opgen.chips import Soc
from opgen.emit import samples
from opgen.emit.sample_attrs import variant_attrs
from opgen.kernel import build_kernel
from opgen.kernel.model import Kernel
from opgen.kernel.sweep import Sweep
from opgen.sim import Platform, Refused, SimulatedOperator, Tiling
from opgen.space import shapes
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, Shape
from opgen.spec.model import Signature

FEW_CORES = 3
_SMALL_UB_SIZES = tuple(kilobytes * 1024 for kilobytes in (12, 16, 24, 40, 64, 128))
_FLAT_HEADER = struct.Struct("<3q")


@dataclass(frozen=True)
class FlatTiling:
    """The first fields of an elementwise operator's tiling data. Core `i` starts at element `i * share`."""

    total: int
    share: int
    tile: int

    @classmethod
    def read(cls, tiling: Tiling) -> "FlatTiling":
        return cls(*_FLAT_HEADER.unpack_from(tiling.data.ljust(_FLAT_HEADER.size, b"\0")))


@dataclass(frozen=True)
class Route:
    """How one sweep of a kernel runs a call. It `is_shared` if several cores reduce one row.

    `manner` tells apart the paths that its kernel takes within one schedule.
    """

    sweep: str
    schedule: str
    is_shared: bool
    manner: tuple[bool, ...] = ()


def _route(sweep: Sweep, read: ReadTiling) -> Route:
    schedule = read.schedules[sweep.member].name
    if not sweep.reduces:
        return Route(sweep.member, schedule, is_shared=False)
    is_shared = read.number("slices", sweep) > 1
    manner = [is_shared and read.number("total", sweep) % read.number("share", sweep) > 0]
    if sweep.rereads:
        kept = read.number("keptChunks", sweep)
        manner += [kept > 1, kept > read.number("bufferChunks", sweep)]
    return Route(sweep.member, schedule, is_shared, tuple(manner))


@dataclass(frozen=True)
class Probe:
    """One operator on one chip with one combination of dtypes."""

    operator: Operator
    simulated: SimulatedOperator
    soc: Soc
    signature: Signature

    @cached_property
    def label(self) -> str:
        return ports_label(self.signature.main, port_dtypes(self.operator.spec, self.signature))

    def finding(self, check: str, status: Status, detail: str = "", case: str = "", notable: bool = False) -> Finding:
        dtype = signature_label(self.signature)
        return Finding(check, status, detail, self.soc, dtype, case, self.label, is_notable=notable)

    @cached_property
    def usual_attrs(self) -> Attrs:
        return self.signature.applied_to(samples.sample_attrs(self.operator))

    @cached_property
    def has_shape(self) -> bool:
        """False if every input is one element, so that there are no sizes to vary."""
        return prod(samples.small_shape(self.operator)) > 1

    @cached_property
    def small_platform(self) -> Platform:
        """Few cores and the least UB that the tiling accepts: many tiles then take few elements."""
        for ub_bytes in _SMALL_UB_SIZES:
            platform = Platform(FEW_CORES, ub_bytes)
            try:
                for case in self._demanding_cases:
                    self._tile(replace(case, platform=platform))
            except Refused:
                continue
            return platform
        return Platform(FEW_CORES, self.soc.ub_bytes)

    @cached_property
    def _demanding_cases(self) -> list[Case]:
        """A call for each schedule of each variant, since each has buffers of its own."""
        layouts = ((1, 1 << 20, 1), (4096, 3, 1), (4096, 100, 1), (8, 300, 300), (300, 300, 3))
        broadcast = samples.broadcast_call(self.operator)
        cases = []
        for attrs in variant_attrs(self.operator, self.signature):
            cases += [self.along_axis("probe", *layout, attrs) for layout in layouts]
            cases += [self.shaped("probe", (300, 300, 300), attrs)] if folds(self.operator) else []
            if broadcast:
                sizes = {attr.name: broadcast.attrs[attr.name] for attr in self.operator.spec.shape_inputs}
                cases.append(Case("probe", broadcast.inputs, attrs | sizes))
        return cases

    def with_more_room(self, case: Case) -> Case | None:
        """The case in the next larger UB, for a rare form that needs more than the small platform has."""
        if case.platform is None or case.platform.ub_bytes >= self.soc.ub_bytes:
            return None
        ub_bytes = next(size for size in (*_SMALL_UB_SIZES, self.soc.ub_bytes) if size > case.platform.ub_bytes)
        return replace(case, platform=replace(case.platform, ub_bytes=ub_bytes))

    def tile(self, case: Case) -> Tiling:
        try:
            return self._tile(case)
        except Refused:
            if roomier := self.with_more_room(case):
                return self.tile(roomier)
            raise

    def _tile(self, case: Case) -> Tiling:
        inputs = input_infos(self.operator.spec, self.signature, case.shapes)
        return self.simulated.tile(inputs, case.attrs, platform=case.platform, without=case.without)

    @cached_property
    def kernel(self) -> Kernel:
        """As the spec gives it. The files may have been edited since."""
        return build_kernel(self.operator)

    def read(self, tiling: Tiling) -> ReadTiling | None:
        """What the key does not tell of a kernel with barriers. None for others, and for data that was edited."""
        return read_unedited(tiling, self.kernel) if tiling.schedule_mode else None

    def routes(self, tiling: Tiling) -> set[Route]:
        """One for each sweep that has work, with or without barriers. There are none for data that was edited."""
        read = read_unedited(tiling, self.kernel)
        return {
            _route(sweep, read)
            for sweep in (self.kernel.sweeps if read else ())
            if read and sweep.member in read.schedules and read.number("total", sweep)
        }

    def tile_length(self, platform: Platform | None) -> int | None:
        """The elements in a full tile; None if the tiling data does not start as an elementwise operator's does."""
        if folds(self.operator):
            return None
        size = 1 << 26
        flat = FlatTiling.read(self.tile(self.flat("probe", size, platform=platform)))
        return flat.tile if flat.total == size and 0 < flat.tile <= 8 * self.soc.ub_bytes else None

    def shaped(
        self,
        label: str,
        common: Shape,
        attrs: Attrs | None = None,
        platform: Platform | None = None,
        fill: Fill = Fill.ORDINARY,
    ) -> Case:
        """A call with every input present and as large as it can be. Dimensions of 1 are added to reach an axis."""
        attrs = self.usual_attrs if attrs is None else self.signature.applied_to(attrs)
        axes = samples.axis_values(self.operator, attrs)
        if axes:
            rank = samples.least_rank(self.operator, attrs, max(len(common), 1))
            rank = rank or samples.least_rank(self.operator, attrs) or 1
            padding = (1,) * (rank - len(common))
            common = (common + padding)[:rank] if axes[0] >= 0 else (padding + common)[-rank:]
        common = self._in_even_runs(common, attrs)
        attrs = shapes.fitted_attrs(self.operator.spec, common, attrs)
        return Case(label, shapes.input_shapes(self.operator, common, attrs), attrs, platform, fill)

    def _in_even_runs(self, common: Shape, attrs: Attrs) -> Shape:
        """A shape that divides into the operator's runs where it must, with not many more elements."""
        fitted = samples.with_even_runs(self.operator, common, attrs)
        others = [axis for axis, size in enumerate(fitted) if size == common[axis]]
        if fitted == common or not others or 0 in common:
            return fitted
        longest = max(others, key=common.__getitem__)
        return shapes.resized(
            fitted, longest, max(common[longest] // (prod(fitted) // prod(common)), min(common[longest], 3))
        )

    def flat(
        self,
        label: str,
        size: int,
        attrs: Attrs | None = None,
        platform: Platform | None = None,
        fill: Fill = Fill.ORDINARY,
    ) -> Case:
        """A call of about `size` elements, in rows of two if the operator has an axis."""
        if samples.used_axes(self.operator):
            return self.along_axis(label, -(-size // 2), 2, 1, attrs, platform, fill)
        return self.shaped(label, (size,), attrs, platform, fill)

    def along_axis(
        self,
        label: str,
        outer: int,
        length: int,
        inner: int,
        attrs: Attrs | None = None,
        platform: Platform | None = None,
        fill: Fill = Fill.ORDINARY,
    ) -> Case:
        """A call with `length` on the first axis named. A fixed axis that is first or last takes both other sizes."""
        attrs = dict(self.usual_attrs if attrs is None else attrs)
        axis = next(iter(samples.used_axes(self.operator)), -1)
        for attr in (attr for attr in self.operator.spec.attrs if attr.name == axis):
            wanted = (-1, 1, -2, 0) if inner == 1 else (1, -2, 0, -1)
            tries = (attrs | {attr.name: (each,) if attr.is_sequence else each} for each in wanted)
            accepted = (each for each in tries if samples.accepts(attr, each[attr.name]))
            attrs = next((each for each in accepted if samples.least_rank(self.operator, each)), attrs)
        index = next(iter(samples.axis_values(self.operator, attrs)), -1)
        if index == 0:
            common: Shape = (length, outer * inner)
        elif index == -1:
            common = (outer * inner, length)
        elif index > 0:
            common = (outer, *(1,) * (index - 1), length, inner)
        else:
            common = (outer, length, *(1,) * (-index - 2), inner)
        return self.shaped(label, common, attrs, platform, fill)
