op: SwishGrad
summary: The gradient of Swish. The forward output y is not read.
dtypes: [float16, bfloat16, float32]
inputs: [grad, x, y]
outputs: [grad_x]
attrs:
  scale: {type: float, default: 1.0}
formula: |
  s = sigmoid(scale * x)
  grad_x = grad * (s + scale * s * (1 - s) * x)
aclnn:
  name: aclnnSwishBackward
  parameters: [grad, x, scale, grad_x]
  rename: {grad: gradOutput, x: self, scale: betaOptional, grad_x: gradInput}
  scalars: [scale]
