op: HardSwishGrad
summary: The gradient of HardSwish, with the parabola's slope at -3 and 3.
dtypes: [float16, bfloat16, float32]
inputs: [grad_output, self]
outputs: [grad_input]
formula: |
  # The ends are ops-nn's. HardSwishGradV2 has PyTorch's.
  grad_input = where(self < -3, 0, grad_output * where(self <= 3, self / 3 + 0.5, 1))
aclnn: {name: aclnnHardswishBackward, rename: {grad_input: out}}
