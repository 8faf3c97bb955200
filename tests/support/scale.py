"""Copies of the small operator in tests/sim/scale, with edits."""

import shutil
from pathlib import Path

SCALE = Path(__file__).parents[1] / "sim" / "scale"
DEFINITION = "op_host/scale_def.cpp"
INFERENCE = "op_host/scale_infershape.cpp"
TILING = "op_host/arch22/scale_tiling.cpp"
KERNEL = "op_kernel/scale.cpp"
KEYS = "op_kernel/scale_tiling.h"


def edited_scale(folder: Path, *edits: tuple[str, str, str]) -> Path:
    """Each edit is a file, a text that it must hold, and that text's replacement."""
    directory = Path(shutil.copytree(SCALE, folder / "scale"))
    for file, old, new in edits:
        text = (directory / file).read_text()
        assert old in text, f"{file} lacks {old!r}"
        (directory / file).write_text(text.replace(old, new))
    return directory


def line_of(file: Path, text: str) -> int:
    return next(number for number, line in enumerate(file.read_text().splitlines(), 1) if text in line)
