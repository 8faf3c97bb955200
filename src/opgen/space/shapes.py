"""The shapes of a call's ports, worked out from the spec alone so that they can check the emitted inference."""

from collections.abc import Mapping
from math import prod

import numpy as np

from opgen.space.operator import Extent, Operator
from opgen.spec.model import VECTOR_RULES, AttrValue, Axis, OpSpec, ShapeRule

Shape = tuple[int, ...]
Attrs = Mapping[str, AttrValue]


def with_defaults(spec: OpSpec, attrs: Attrs) -> dict[str, AttrValue]:
    return {attr.name: attr.default for attr in spec.attrs if attr.default is not None} | dict(attrs)


def axis_index(spec: OpSpec, axis: Axis, attrs: Attrs, rank: int) -> int:
    """The axis counted from the front. A 0-d tensor counts as having one."""
    value = with_defaults(spec, attrs)[axis] if isinstance(axis, str) else axis
    return int(np.ravel(value)[0]) % max(rank, 1)


def resized(shape: Shape, index: int, size: int) -> Shape:
    return (*shape[:index], size, *shape[index + 1 :])


def input_shapes(operator: Operator, common: Shape, attrs: Attrs) -> dict[str, Shape]:
    """The largest shape that each input can have in a call whose common shape is `common`."""
    shapes: dict[str, Shape] = {}
    for port in operator.spec.inputs:
        if port.shape is ShapeRule.SCALAR:
            shapes[port.name] = (1,)
        elif port.shape in VECTOR_RULES:
            index = axis_index(operator.spec, operator.vector_axis(port), attrs, len(common))
            shapes[port.name] = ((common or (1,))[index],)
        else:
            shapes[port.name] = extent_shape(operator, operator.input_extents[port.name], common, attrs)
    return shapes


def output_shapes(operator: Operator, common: Shape, attrs: Attrs) -> dict[str, Shape]:
    return {
        port.name: extent_shape(operator, operator.output_extents[port.name], common, attrs, port.keepdims)
        for port in operator.spec.outputs
    }


def extent_shape(operator: Operator, extent: Extent, common: Shape, attrs: Attrs, keepdims: bool = True) -> Shape:
    """A size of -1, which stands for unknown, stays -1 when doubled."""
    if operator.axis is None or not common or extent not in (Extent.ROW, Extent.DOUBLE):
        return common
    index = axis_index(operator.spec, operator.axis, attrs, len(common))
    if extent is Extent.DOUBLE:
        return resized(common, index, max(2 * common[index], -1))
    return resized(common, index, 1) if keepdims else common[:index] + common[index + 1 :]


def common_shape(operator: Operator, shapes: Mapping[str, Shape], attrs: Attrs) -> Shape:
    """The common shape of a valid call. `shapes` leaves out absent inputs."""
    full, single = [], []
    scalars = [shapes[p.name] for p in operator.spec.inputs if p.shape is ShapeRule.SCALAR and p.name in shapes]
    for port in operator.spec.inputs:
        shape = shapes.get(port.name)
        if shape is None or port.shape in (ShapeRule.SCALAR, *VECTOR_RULES):
            continue
        if operator.axis is not None and operator.input_extents[port.name] is Extent.DOUBLE:
            index = axis_index(operator.spec, operator.axis, attrs, len(shape))
            shape = resized(shape, index, shape[index] // 2)
        if port.shape is ShapeRule.SCALAR_OR_SAME and prod(shape) == 1:
            single.append(shape)
        else:
            full.append(shape)
    return np.broadcast_shapes(*(full or single or scalars))
