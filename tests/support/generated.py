"""Whole operator directories, as generated and with one thing broken."""

from pathlib import Path

from support.formulas import operator_from
from support.operators import write_files

from opgen.chips import Soc
from opgen.emit import render_operator
from opgen.emit.context import Style
from opgen.emit.layout import Layout
from opgen.space.operator import Operator

_REDUCTION = """
op: Reordered
dtypes: [float32]
inputs: {y: {}, dy: {}, unread: {}, bias: {shape: vector, optional: true}, gamma: {shape: vector}}
outputs: {dx: {}, total: {keepdims: false}}
attrs:
  axes: {type: axis, default: -1, list: true}
  gain: {type: float, default: 2, min: 0}
formula: total = sum(dy, axes); dx = (dy - y * total) * gain * gamma + (bias if present(bias) else 0)
aclnn: {parameters: [dy, y, gamma, dx, axes, total], inplace: true}
"""
_UPDATE = """
op: Update
dtypes: [bfloat16]
inputs: {var: {}, bias: {shape: broadcast, optional: true}, mask: {dtypes: [int8]}}
outputs: {var: {}, moved: {dtypes: [bool]}}
formula: moved = mask > 1; var = var / (exp(bias) - 2) if present(bias) else floor(var) * mask
buffers: 2
"""
_SPLIT = """
op: Gate
dtypes: [float16]
inputs: {x: {}, gain: {shape: scalar}}
outputs: [y]
attrs:
  dim: {type: axis}
formula: a, b = split(x, dim); y = a * sigmoid(b) * gain
"""
LOSS = """
op: Loss
dtypes: [float32]
inputs: {x: {}, target: {shape: broadcast}}
outputs: {loss: {}, peak: {keepdims: keep, optional: true}}
attrs:
  reduction: {type: string, default: mean, choices: [none, mean]}
  axes: {type: axes, default: []}
  keep: {type: bool, default: false}
formula: |
  l = abs(x - target)
  loss = l if reduction == "none" else mean(l)
  peak = amax(l, axes)
buffers: 2
"""
# One operator for each pattern but the elementwise one. Tests that share them share their builds too.
PATTERNS = {
    "broadcast, in place, with an optional input": (_UPDATE, Layout.EXPERIMENTAL, Soc.ASCEND910B),
    "split, with a required axis": (_SPLIT, Layout.MAINLINE, Soc.ASCEND950),
    "reduce, with parameters left out of the API": (_REDUCTION, Layout.MAINLINE, Soc.ASCEND950),
}


def generate(folder: Path, spec: str, layout: Layout = Layout.MAINLINE) -> tuple[Operator, Path]:
    operator = operator_from(spec)
    return operator, write_files(render_operator(operator, Style(layout)), folder / operator.spec.name)


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")
