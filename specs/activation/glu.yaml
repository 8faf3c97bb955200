op: GLU
summary: Halves an axis, and gates the first half with the sigmoid of the second.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  dim: {type: axis, default: -1}
formula: |
  a, b = split(x, dim)
  y = a * sigmoid(b)
aclnn: {name: aclnnGlu, rename: {x: self, y: out}}
