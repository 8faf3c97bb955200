op: SoftShrinkGrad
summary: The gradient of Softshrink.
dtypes: [float16, bfloat16, float32]
inputs: [input_grad, input_x]
outputs: [output_y]
attrs:
  lambd: {type: float, default: 0.5, min: 0}
formula: output_y = where(abs(input_x) <= lambd, 0, input_grad)   # a NaN input lets the gradient through
aclnn:
  name: aclnnSoftshrinkBackward
  rename: {input_grad: gradOutput, input_x: self, lambd: lambda, output_y: gradInput}
  scalars: [lambd]
