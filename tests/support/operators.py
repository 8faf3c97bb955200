"""Operator directories for tests that read or break emitted files."""

from pathlib import Path

from opgen.emit.context import Context, Files, Style
from opgen.space import analyze
from opgen.spec import parse_spec

# Every kind of port and attr that a definition can hold.
EVERY_DECLARATION = """\
op: ScaledStep
summary: "Steps <var> by *grad* | and */ more"
dtypes: [float16, float32]
inputs:
  var: {}
  grad: {dtypes: [bfloat16, float32]}
  bias: {optional: true}
outputs:
  var: {}
  moved: {dtypes: [bool]}
attrs:
  rate: {type: float, min: 0}
  limit: {type: float, default: .inf}
  steps: {type: int, default: -3}
  nesterov: {type: bool, default: false}
  mode: {type: string, default: 'a "b" <c>'}
  axes: {type: axis, default: -1, list: true}
formula: |
  step = rate * grad + (bias if present(bias) else 0)
  moved = step != 0
  var = var - min(step, limit)
"""

# Small, with two inputs and two attrs so that their order can be wrong.
TWO_OF_EACH = """\
op: Blend
dtypes: [float16, float32]
inputs: [left, right]
outputs: [mixed]
attrs:
  weight: {type: float, default: 0.25}
  gain: {type: float, default: 2.0}
formula: mixed = (left + weight * right) * gain
"""


def context_for(spec: str, style: Style | None = None) -> Context:
    return Context(analyze(parse_spec(spec, "spec.yaml")), style or Style())


def write_files(files: Files, directory: Path) -> Path:
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")
    return directory
