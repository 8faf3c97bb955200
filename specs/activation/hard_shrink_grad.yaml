# Differs from upstream: A negative `lambd` passes every gradient, as in PyTorch; ops-nn counts it as 0. The attrs are
#   optional; ops-nn gives them the same defaults without marking them so.
op: HardShrinkGrad
summary:
  zh: HardShrink的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of HardShrink, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  gradients: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  features: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  backprops: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  lambd: {type: float, default: 0.5, description: {zh: 置零区间的半宽, en: Half the width of the range that gives 0}}
formula: backprops = where(abs(features) <= lambd, 0, gradients)   # a NaN feature lets the gradient through
aclnn:
  name: aclnnHardshrinkBackward
  rename: {gradients: gradOutput, features: self, backprops: gradInput}
  scalars: [lambd]
  promote: true
