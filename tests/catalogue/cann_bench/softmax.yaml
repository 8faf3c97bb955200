op: Softmax
summary: Exponentials that are scaled to sum to 1 along an axis.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  dim: {type: axis, default: -1}
formula: |
  e = exp(x - amax(x, dim))
  y = e / sum(e, dim)
