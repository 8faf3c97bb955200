# Differs from upstream: No float64 or uint64.
op: Signbit
summary:
  zh: 判断每个元素是否带负号，-0也算在内。
  en: Whether each element has a minus sign, as -0 has.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64, bool]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {dtypes: [bool], description: {zh: 逐元素的判断结果, en: Whether it holds for each element}}
formula: y = signbit(x)
aclnn:
  rename: {x: self, y: out}
