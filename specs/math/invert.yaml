# Differs from upstream: No uint64.
op: Invert
summary:
  zh: 逐元素按位取反。
  en: Flips every bit of each element.
category: math
dtypes: [int8, uint8, int16, uint16, int32, uint32, int64]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = ~x
aclnn: false
