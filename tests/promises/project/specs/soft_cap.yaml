op: SoftCap
summary: 把每个元素平滑地限制在 cap 以内。
socs: [ascend950]
dtypes: [fp16, float32]
inputs:
  x: {}
  gain: {shape: scalar_or_same}
outputs: [y]
attrs:
  cap: {type: float, default: 30, min: 1}
formula: y = cap * tanh(x * gain / cap)
buffers: 2
aclnn: {name: aclnnSoftCap, rename: {x: self}, scalars: [cap]}
keep: [README.md]
