# Differs from upstream: No integer dtypes.
op: DivNoNan
summary:
  zh: 逐元素相除，除数为0时结果为0。
  en: Divides `x1` by `x2`, and gives 0 where `x2` is 0.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = where(x2 == 0, 0, x1 / x2)
aclnn: false
