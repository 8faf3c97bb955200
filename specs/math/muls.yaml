# Differs from upstream: No integer dtypes.
op: Muls
summary:
  zh: 每个元素乘以标量`value`。
  en: Multiplies each element by the scalar `value`.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  value: {type: float, description: {zh: 标量操作数, en: The scalar operand}}
formula: y = x * value
aclnn: false
