# Differs from upstream: ops-math has the API and no definition, so the ports' names are ours.
op: Digamma
summary:
  zh: 逐元素求伽马函数的对数导数。
  en: The logarithmic derivative of the gamma function, for each element.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = digamma(x)
aclnn:
  rename: {x: self, y: out}
