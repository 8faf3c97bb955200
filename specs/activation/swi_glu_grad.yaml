op: SwiGluGrad
summary: The gradient of SwiGlu.
dtypes: [float16, bfloat16, float32]
inputs: [y_grad, x]
outputs: [x_grad]
attrs:
  dim: {type: axis, default: -1}
formula: |
  a, b = split(x, dim)
  s = sigmoid(a)
  da = y_grad * s * (1 + a * (1 - s)) * b
  db = y_grad * s * a
  x_grad = concat(da, db, dim)
aclnn: {name: aclnnSwiGluGrad, rename: {x_grad: out}}
