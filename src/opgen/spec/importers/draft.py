"""An operator as another tool describes it, in the terms that all the formats share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError, Position
from opgen.names import pascal_case, snake_case
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.model import AttrScalar, AttrType, ShapeRule

AXIS_NAMES = ("axis", "axes", "dim", "dims")


@dataclass
class DraftPort:
    """Without `dtypes` it follows the main dtype; None means that the source does not settle them.

    With `takes_main`, it may have the main dtype besides its own. With a `type`, the host reads it.
    """

    name: str
    position: Position
    about: str = ""
    dtypes: tuple[DType, ...] | None = ()
    optional: bool = False
    shape: ShapeRule = ShapeRule.SAME
    keepdims: bool | str | None = None
    takes_main: bool = False
    dtype_of: str | None = None
    description: str = ""
    axis: int | str | list[int] | None = None
    is_list: bool = False
    per_tensor: bool = False
    type: AttrType | None = None
    noop_if_empty: str | None = None


@dataclass
class DraftAttr:
    """`options` are the spec's keys. One that is None is left to the user, and `about` says why."""

    name: str
    options: dict[str, AttrScalar | list[AttrScalar] | None]
    about: str = ""
    description: str = ""


@dataclass
class Draft:
    """`socs` is None if the source names only other chips. `source_formula` is shown as a comment."""

    op: str
    name: str
    position: Position
    summary: str = ""
    socs: tuple[Soc, ...] | None = tuple(Soc)
    dtypes: tuple[DType, ...] | None = None
    inputs: list[DraftPort] = field(default_factory=list)
    outputs: list[DraftPort] = field(default_factory=list)
    attrs: list[DraftAttr] = field(default_factory=list)
    formula: str = ""
    source_formula: str = ""
    states_shapes: bool = False
    only_on_950: tuple[DType, ...] = ()
    notes: list[str] = field(default_factory=list)

    @property
    def ports(self) -> list[DraftPort]:
        return self.inputs + self.outputs

    @property
    def float8_dtypes(self) -> list[DType]:
        """Those of its ports and dtype attrs."""
        named = [attr.options.get("choices") for attr in self.attrs if attr.options.get("type") == AttrType.DTYPE]
        lists = [self.dtypes, *(port.dtypes for port in self.ports), *named]
        found = {str(entry) for each in lists if isinstance(each, list | tuple) for entry in each}
        return [dtype for dtype in DType if dtype.is_float8 and dtype.label in found]

    def note(self, what: str, items: Iterable[object]) -> None:
        """Records `what: a, b`, unless there are no items."""
        if listed := ", ".join(dict.fromkeys(map(str, items))):
            self.notes.append(f"{what}: {listed}")

    def add_port(self, port: DraftPort, *, is_input: bool, is_list: bool = False) -> None:
        kind, ports = ("input", self.inputs) if is_input else ("output", self.outputs)
        port.is_list = is_list
        if any(other.name == port.name for other in ports):
            raise InputError(f"the {kind} '{port.name}' is declared twice", port.position, "rename one")
        if port.optional and not is_input and any(other.name == port.name for other in self.inputs):
            port.optional = False
            self.note("what is updated in place cannot be optional, so this output is required", [port.name])
        ports.append(port)

    def add_implied_output(self) -> None:
        """ops-nn's operators that update a list in place declare no output."""
        if not self.outputs and (updated := next((port for port in self.inputs if port.is_list), None)):
            self.outputs.append(DraftPort(updated.name, updated.position, is_list=True))
            self.note("the source declares no output, so this list is taken to be updated in place", [updated.name])

    def place_float8(self) -> None:
        """Keeps the 8-bit floats to ascend950, and the whole operator if a port has nothing else."""
        lists = [dtypes for dtypes in (self.dtypes, *(port.dtypes for port in self.ports)) if dtypes]
        optional = [dtype for port in self.inputs if port.optional for dtype in port.dtypes or ()]
        is_needed = any(all(dtype.is_float8 for dtype in dtypes) for dtypes in lists)
        cannot_differ = any(port.is_list for port in self.ports) or any(dtype.is_float8 for dtype in optional)
        if self.float8_dtypes and self.socs and self.socs != (Soc.ASCEND950,):
            if is_needed or cannot_differ or Soc.ASCEND950 not in self.socs:
                self.socs = (Soc.ASCEND950,)
                self.notes.append("only ascend950 has 8-bit floats, so the spec is for that chip")
            else:
                self.only_on_950 = tuple(self.float8_dtypes)

    def require_ports(self) -> None:
        for kind, ports in (("input", self.inputs), ("output", self.outputs)):
            if not ports and not any(port.is_list for port in self.inputs):
                fix = "declare one here, or write the spec by hand"
                raise InputError(f"'{self.op}' declares no {kind}, and a spec needs one", self.position, fix)

    def set_socs(self, chips: dict[str, tuple[Soc, ...]]) -> None:
        """`chips` maps each that the source names to those of opgen's that it stands for."""
        self.socs = tuple(soc for soc in Soc if any(soc in socs for socs in chips.values())) or None
        self.note("chips that opgen does not generate for", (chip for chip, socs in chips.items() if not socs))

    def note_formats(self, formats: Iterable[str]) -> None:
        self.note("opgen declares only the format ND, not", (one for one in formats if one.upper() != "ND"))


def new_draft(name: str, position: Position) -> Draft:
    """`name` is an op type or a snake-case name."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_\- ]*", name) or len(name) > MAX_NAME_LENGTH:
        fix = f"use at most {MAX_NAME_LENGTH} ASCII letters, digits and '_', a letter first"
        raise InputError(f"{name[:80]!r} cannot name an operator", position, fix)
    op = pascal_case(name)
    return Draft(op, name if re.fullmatch(r"[a-z0-9_]+", name) else snake_case(op), position)
