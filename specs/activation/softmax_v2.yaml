op: SoftmaxV2
summary: Exponentials that are scaled to sum to 1 along an axis.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  axes: {type: axis, default: -1, list: true}
  half_to_float: {type: bool, default: false, choices: [false]}   # no attr can change a dtype
formula: |
  e = exp(x - amax(x, axes))
  y = e / sum(e, axes)
aclnn:
  name: aclnnSoftmax
  parameters: [x, axes, y]
  rename: {x: self, axes: dim, y: out}
