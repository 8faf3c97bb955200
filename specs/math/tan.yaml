# Differs from upstream: No int32.
op: Tan
summary:
  zh: 逐元素求正切。
  en: The tangent of each element.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 以弧度表示的角, en: The angle in radians}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = tan(x)
aclnn:
  rename: {x: self, y: out}
  inplace: const aclTensor* selfRef
  promote: [int8, uint8, int16, int32, int64, bool]
  cast: true
