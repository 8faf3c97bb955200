op: MishGrad
summary: The gradient of Mish. tanhx, if given, is the tanh of the softplus of x.
dtypes: [float16, bfloat16, float32]
inputs:
  grad: {}
  x: {}
  tanhx: {optional: true}
outputs: [x_grad]
formula: |
  t = tanhx if present(tanhx) else tanh(log(1 + exp(x)))
  x_grad = grad * (t + x * sigmoid(x) * (1 - t * t))
aclnn:
  name: aclnnMishBackward
  parameters: [grad, x, x_grad]
  rename: {grad: gradOutput, x: self, x_grad: gradInput}
  promote: true
