# Differs from upstream: No bool. `aclnnSub` is not generated.
op: Sub
summary:
  zh: 逐元素相减。
  en: Subtracts `x2` from `x1`.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 - x2
aclnn: false
