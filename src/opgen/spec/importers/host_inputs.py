"""Tells the inputs that hold an axis, axes or a shape. A source has only their names and dtypes to show for it."""

from collections.abc import Sequence

from opgen.dtypes import find_dtype
from opgen.spec.importers.draft import Draft
from opgen.spec.model import HOST_DTYPES, AttrType

_TYPES = dict.fromkeys(("axis", "dim", "dimension"), AttrType.AXIS) | dict.fromkeys(("axes", "dims"), AttrType.AXES)
_TYPES["normalized_shape"] = AttrType.SHAPE
_NOOP_FLAGS = ("noop_with_empty_axes",)
_KEEPDIMS_FLAGS = ("keep_dims", "keepdims", "keep_dim", "keepdim")


def mark_host_inputs(draft: Draft, columns: Sequence[Sequence[str]]) -> None:
    """`columns` has the source's dtypes for each port."""
    for port, names in zip(draft.inputs, columns, strict=False):
        kind = _TYPES.get(port.name.lower())
        if not kind or port.type or not names or any(find_dtype(name) not in HOST_DTYPES for name in names):
            continue
        if port.optional or any(each.is_list for each in draft.ports):
            draft.note("the host reads no optional input, and none beside lists; make this an attr", [port.name])
        elif sum(not each.type for each in draft.inputs) > 1:
            port.type = kind
            draft.note(f"taken to be an input of type {kind}, which the host reads", [port.name])


def link_flags(draft: Draft) -> None:
    """Ties the attrs that usually come with such an input to the options that they decide."""
    flags = [attr.name for attr in draft.attrs if attr.options["type"] == "bool" and not attr.options.get("list")]
    noop, keepdims = (next((flag for flag in flags if flag in names), None) for names in (_NOOP_FLAGS, _KEEPDIMS_FLAGS))
    for port in (port for port in draft.inputs if port.type is AttrType.AXES):
        port.noop_if_empty = noop
    if any(port.type in (AttrType.AXIS, AttrType.AXES) for port in draft.inputs) and not draft.formula:
        for port in draft.outputs:
            port.keepdims = keepdims
