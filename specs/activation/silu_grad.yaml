op: SiluGrad
summary: The gradient of SiLU, which is x * sigmoid(x).
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {shape: broadcast}
  x: {shape: broadcast}
outputs: [dx]
formula: |
  s = sigmoid(x)
  dx = dy * s * (1 + x * (1 - s))
aclnn:
  name: aclnnSiluBackward
  rename: {dy: gradOutput, x: self, dx: gradInput}
  promote: true   # stands in for the mixed dtypes of ops-nn's definition
