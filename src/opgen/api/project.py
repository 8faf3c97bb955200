"""A project's root, its settings (`opgen.yaml`), and where they put an operator."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from opgen.api import checkout
from opgen.api.folders import SPECS_NAME
from opgen.emit.context import Binding, Style
from opgen.emit.layout import Layout, Repository
from opgen.errors import Position
from opgen.spec.model import OpSpec
from opgen.tree.lock import read_lock
from opgen.tree.plan import is_generated


@dataclass(frozen=True)
class Place:
    directory: Path
    layout: Layout


@dataclass(frozen=True)
class Project:
    """`folder` is where the command was given, `root` where the settings are. `layout` is None unless they name it."""

    folder: Path
    root: Path
    out: Path
    has_settings: bool = False
    is_checkout: bool = False
    layout: Layout | None = None
    language: Literal["zh", "en"] = "zh"
    license_header: str = ""
    generate: tuple[tuple[str, Position], ...] | None = None
    torch: bool = False
    repository: Repository = Repository.NN

    @property
    def specs(self) -> Path:
        return self.root / SPECS_NAME

    def seen_from_root(self) -> "Project":
        return replace(self, folder=self.root)

    def writing_to(self, out: str | os.PathLike[str]) -> "Project":
        """An explicit folder is a plain one, even inside a checkout."""
        return replace(self, out=self.folder / out, is_checkout=False)

    def style(self, layout: Layout, binding: Binding | None = None) -> Style:
        return Style(layout, self.language, self.license_header, binding, self.repository)

    def place(self, spec: OpSpec, layout: Layout | None = None) -> Place:
        """An operator stays in the layout that it has, until a flag or the settings ask for another."""
        if self.is_checkout:
            usual = self.layout or Layout.EXPERIMENTAL
            present = (one for one in (usual, *checkout.LAYOUTS) if is_generated(checkout.home(self.out, spec, one)))
            layout = layout or next(present, usual)
            return Place(checkout.home(self.out, spec, layout), layout)
        directory = self.out / spec.name
        layout = layout or self.layout
        if layout is None and (lock := read_lock(directory)):
            layout = lock.layout
        return Place(directory, layout or Layout.MAINLINE)
