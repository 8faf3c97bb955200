op: GLUGrad
summary: The gradient of GLU.
dtypes: [float16, bfloat16, float32]
inputs: [grad_out, self]
outputs: [out]
attrs:
  dim: {type: axis, default: -1}
formula: |
  a, b = split(self, dim)
  da = grad_out * sigmoid(b)
  db = da * sigmoid(-b) * a   # 1 - sigmoid(b) would cancel
  out = concat(da, db, dim)
aclnn: {name: aclnnGluBackward}
