"""`opgen init`"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from opgen import __version__
from opgen.api import checkout
from opgen.api.arguments import PathLike
from opgen.api.folders import SETTINGS_NAME
from opgen.dtypes import DType
from opgen.emit.formatting import CLANG_FORMAT_STYLE
from opgen.emit.project import render_project_file
from opgen.errors import InputError
from opgen.spec import SCHEMA_PATH
from opgen.tree.update import create_missing
from opgen.tree.writer import LooseFile

SCHEMA_NAME = "opgen.schema.json"

_STANDALONE = {
    SETTINGS_NAME: "standalone.yaml",
    "CMakeLists.txt": "CMakeLists.txt",
    "CMakePresets.json": "CMakePresets.json",
    "cmake/operators.cmake": "operators.cmake",
    "build.sh": "build.sh",
    "torch_extension/setup.py": "torch_extension/setup.py",
    "torch_extension/package/__init__.py": "torch_extension/init.py",
    "torch_extension/package/op_builder.py": "torch_extension/op_builder.py",
    "torch_extension/package/common/aclnn_common.h": "torch_extension/aclnn_common.h",
    "README.md": "README.md",
    ".gitignore": "gitignore",
    ".pre-commit-config.yaml": "pre-commit-config.yaml",
    ".github/workflows/opgen.yml": "workflow.yml",
    ".vscode/settings.json": "vscode-settings.json",
}
# Files of a checkout that start with its licence notice; the first is what its own scaffold copies.
_LICENCE_SOURCES = ("scripts/opgen/template/*/op_host/*_def.cpp", "*/*/op_host/*_def.cpp", "CMakeLists.txt")


@dataclass(frozen=True)
class Scaffolded:
    root: Path
    is_checkout: bool
    written: tuple[Path, ...]
    skipped: tuple[Path, ...]


def init(directory: PathLike, *, folder: PathLike = ".") -> Scaffolded:
    """Adds the files that `directory` lacks, and never overwrites one."""
    root = Path(folder) / directory
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file", fix="name a folder; it need not exist yet")
    repository = checkout.repository_of(root)
    texts = _checkout_files(root, repository) if repository else _standalone_files(root)
    files = [LooseFile(root / path, text.encode(), executable=path.endswith(".sh")) for path, text in texts.items()]
    written = create_missing(files)
    skipped = tuple(file.path for file in files if file.path not in written)
    return Scaffolded(root, repository is not None, written, skipped)


def _checkout_files(root: Path, repository: str) -> dict[str, str]:
    candidates = (file for pattern in _LICENCE_SOURCES for file in sorted(root.glob(pattern)))
    source = next((file for file in candidates if b"Copyright" in file.read_bytes()[:512]), None)
    header = json.dumps(source.relative_to(root).as_posix(), ensure_ascii=False) if source else ""
    return {SETTINGS_NAME: render_project_file("checkout.yaml", repository=repository, license_header=header)}


def _standalone_files(root: Path) -> dict[str, str]:
    # The name becomes a CMake target and a folder of the installed package.
    name = "_".join(re.findall(r"[a-z0-9]+", root.resolve().name.lower())) or "custom_ops"
    view: dict[str, object] = {
        "name": name if name[0].isalpha() else f"ops_{name}",
        "version": __version__,
        "schema": SCHEMA_NAME,
    }
    view["dtypes"] = list(DType)
    return {path: render_project_file(template, **view) for path, template in _STANDALONE.items()} | {
        ".clang-format": yaml.safe_dump(yaml.safe_load(CLANG_FORMAT_STYLE), sort_keys=False),
        SCHEMA_NAME: SCHEMA_PATH.read_text(encoding="utf-8"),
        "specs/.gitkeep": "",
    }
