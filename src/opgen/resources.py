"""Finds the templates and specs that ship with opgen."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _bundled(name: str) -> Path:
    # A wheel holds them inside the package; a checkout, and so an editable install, at its root.
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parents[1] / name


TEMPLATES = _bundled("templates")
BUNDLED_SPECS = _bundled("specs")


def bundled_specs() -> dict[str, Path]:
    """Every bundled spec, in the order of their names. They lie in a folder for each category."""
    return {path.stem: path for path in sorted(BUNDLED_SPECS.glob("*/[!.]*.yaml"), key=lambda path: path.stem)}


def bundled_spec(name: str) -> Path:
    return bundled_specs()[name]
