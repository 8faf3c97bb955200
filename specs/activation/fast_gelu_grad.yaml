op: FastGeluGrad
summary: The gradient of FastGelu.
dtypes: [float16, bfloat16, float32]
inputs: [dy, x]
outputs: [z]
formula: |
  s = sigmoid(1.702 * x)
  z = dy * (s + 1.702 * s * (1 - s) * x)
aclnn: {name: aclnnFastGeluBackward, rename: {dy: gradOutput, x: self, z: gradInput}}
