op: SeluGrad
summary: The gradient of Selu, from its output.
dtypes: [float16, bfloat16, float32, int8, uint8, int32]
inputs: [gradients, outputs]
outputs: [y]
formula: |
  alpha = 1.6732632423543772
  scale = 1.0507009873554805
  # Zero takes the curve's slope, as in PyTorch and ops-nn's kernel. Its README has the line's.
  y = gradients * where(outputs <= 0, outputs + scale * alpha, scale)
aclnn: {name: aclnnSeluBackward, rename: {gradients: gradOutput, outputs: result, y: gradInput}}
