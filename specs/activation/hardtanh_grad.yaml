# Differs from upstream: The attrs are optional; ops-nn gives them the same defaults without marking them so.
op: HardtanhGrad
summary:
  zh: Hardtanh的反向传播：正向的输入不在`min_val`与`max_val`之间时梯度为0。
  en: The gradient of a clamp between `min_val` and `max_val`.
dtypes: [float16, bfloat16, float32]
inputs:
  result: {description: {zh: 正向的输入, en: The forward input}}
  grad: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
outputs:
  y: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  min_val: {type: float, default: -1.0, description: {zh: 截断的下界, en: The lower bound}}
  max_val: {type: float, default: 1.0, description: {zh: 截断的上界, en: The upper bound}}
formula: |
  # Both ends give 0, as in PyTorch and ops-nn's kernel. Its README has them pass.
  y = where(result <= min_val or result >= max_val, 0, grad)
aclnn:
  name: aclnnHardtanhBackward
  parameters: [grad, result, min_val, max_val, y]
  rename: {grad: gradOutput, result: self, min_val: min, max_val: max, y: out}
  scalars: [min_val, max_val]
