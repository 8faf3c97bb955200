# Differs from upstream: No integer dtypes.
op: Adds
summary:
  zh: 每个元素加上标量`value`。
  en: Adds the scalar `value` to each element.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  value: {type: float, description: {zh: 标量操作数, en: The scalar operand}}
formula: y = x + value
aclnn: false
