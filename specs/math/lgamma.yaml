# Differs from upstream: ops-math has the API and no definition, so the ports' names are ours.
op: Lgamma
summary:
  zh: 逐元素求伽马函数绝对值的自然对数。
  en: The natural logarithm of the gamma function's magnitude, for each element.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = lgamma(x)
aclnn:
  rename: {x: self, y: out}
  promote: [int8, uint8, int16, int32, int64, bool]
  cast: true
