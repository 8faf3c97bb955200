# Differs from upstream: No bool.
op: AxpyV2
summary:
  zh: 将`x2`乘以张量`alpha`后加到`x1`上。
  en: Adds the tensor `alpha` times `x2` to `x1`.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
  alpha: {shape: broadcast, description: {zh: 缩放系数, en: The factor}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 + alpha * x2
aclnn: false
