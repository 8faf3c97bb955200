# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
op: HardSwishGradV2
summary:
  zh: HardSwish的反向传播，在-3和3两点取直线段的导数。
  en: The gradient of HardSwish, with the straight parts' slopes at -3 and 3.
dtypes: [float16, bfloat16, float32]
inputs:
  gradOutput: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  self: {description: {zh: 正向的输入, en: The forward input}}
outputs:
  out: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
formula: out = where(self <= -3, 0, gradOutput * where(self < 3, self / 3 + 0.5, 1))
aclnn: {name: aclnnHardswishBackwardV2}
