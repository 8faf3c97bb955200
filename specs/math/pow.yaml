# Differs from upstream: No integer dtypes.
op: Pow
summary:
  zh: 逐元素求`x1`的`x2`次幂。
  en: Raises each element of `x1` to the power in `x2`.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 底数, en: The base}}
  x2: {shape: broadcast, description: {zh: 指数, en: The exponent}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 ** x2
aclnn:
  name: aclnnPowTensorTensor
  rename: {x1: self, x2: exponent, y: out}
  inplace: const aclTensor* self
  promote: true
