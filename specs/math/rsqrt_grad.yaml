# Differs from upstream: No integer dtypes. Upstream's README gives another operator's formula; this is the gradient of
#   rsqrt.
op: RsqrtGrad
summary:
  zh: Rsqrt的反向传播，根据正向的输出计算梯度。
  en: The gradient of Rsqrt, from its output.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  y: {description: {zh: 正向的输出, en: The forward output}}
  dy: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
outputs:
  z: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
formula: z = -0.5 * y * y * y * dy
aclnn: false
