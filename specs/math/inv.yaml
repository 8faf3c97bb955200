# Differs from upstream: No integer dtypes.
op: Inv
summary:
  zh: 逐元素求倒数，对应TensorFlow的Inv。
  en: The reciprocal of each element, as TensorFlow's Inv.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = 1 / x
aclnn: false
