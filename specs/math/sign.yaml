op: Sign
summary:
  zh: 逐元素取符号：-1、0或1。
  en: "The sign of each element: -1, 0 or 1."
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = where(x > 0, 1, where(x < 0, -1, 0))
aclnn:
  rename: {x: self, y: aclTensor* result}
