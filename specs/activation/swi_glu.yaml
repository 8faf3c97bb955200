op: SwiGlu
summary: Halves an axis, and gates the second half with the SiLU of the first.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  dim: {type: axis, default: -1}
formula: |
  a, b = split(x, dim)
  y = a * sigmoid(a) * b
aclnn: {name: aclnnSwiGlu, rename: {y: out}}
