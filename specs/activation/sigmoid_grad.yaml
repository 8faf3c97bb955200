op: SigmoidGrad
summary: The gradient of Sigmoid, from its output.
dtypes: [float16, bfloat16, float32]
inputs: [y, dy]
outputs: [z]
formula: z = dy * (1 - y) * y
aclnn:
  name: aclnnSigmoidBackward
  parameters: [dy, y, z]
  rename: {dy: gradOutput, y: output, z: gradInput}
  promote: true
