# Differs from upstream: No integer dtypes.
op: Div
summary:
  zh: 逐元素相除。
  en: Divides `x1` by `x2`.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 / x2
aclnn:
  rename: {x1: self, x2: other, y: out}
  inplace: true
  promote: true
