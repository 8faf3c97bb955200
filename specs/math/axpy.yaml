# Differs from upstream: No integer dtypes.
op: Axpy
summary:
  zh: 将`x2`乘以`alpha`后加到`x1`上。
  en: Adds `alpha` times `x2` to `x1`.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  alpha: {type: float, description: {zh: 缩放系数, en: The factor}}
formula: y = x1 + alpha * x2
aclnn: false
