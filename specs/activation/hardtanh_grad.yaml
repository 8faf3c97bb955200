op: HardtanhGrad
summary: The gradient of a clamp to [min_val, max_val].
dtypes: [float16, bfloat16, float32]
inputs: [result, grad]
outputs: [y]
attrs:
  min_val: {type: float, default: -1.0}
  max_val: {type: float, default: 1.0}
formula: |
  # Both ends give 0, as in PyTorch and ops-nn's kernel. Its README has them pass.
  y = where(result <= min_val or result >= max_val, 0, grad)
aclnn:
  name: aclnnHardtanhBackward
  parameters: [grad, result, min_val, max_val, y]
  rename: {grad: gradOutput, result: self, min_val: min, max_val: max, y: out}
  scalars: [min_val, max_val]
