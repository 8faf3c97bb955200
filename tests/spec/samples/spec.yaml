# 带门控的缩放
op: GatedScale
summary: 按门控缩放，再截断。
socs: [ascend910b, ascend950]
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  gate: {shape: broadcast, dtypes: [float32]}
outputs: [y]
attrs:
  eps: {type: float, default: 1e-5, min: 0}
  mode: {type: string, default: soft, choices: [soft, hard]}
formula: |
  g = sigmoid(gate) if mode == 'soft' else clip(gate, 0, 1)  # 门控
  y = x * g / (abs(x) + eps)
buffers: {depth: 2}
aclnn: {name: aclnnGatedScale, rename: {x: self}, scalars: [eps]}
keep: [README.md]
