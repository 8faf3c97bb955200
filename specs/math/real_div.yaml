# Differs from upstream: No integer dtypes.
op: RealDiv
summary:
  zh: 逐元素做实数除法。
  en: Divides `x1` by `x2` as real numbers.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 / x2
aclnn: false
