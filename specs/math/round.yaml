# Differs from upstream: No integer dtypes.
op: Round
summary:
  zh: 逐元素舍入到`decimals`位小数，等距时取偶数。
  en: Rounds each element to `decimals` places, and a tie to the even digit.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  decimals:
    type: int
    default: 0
    min: -38
    max: 38
    description: {zh: 保留的小数位数, en: The number of decimal places}
formula: |
  unit = 10.0 ** abs(decimals)
  y = round(x * unit) / unit if decimals >= 0 else round(x / unit) * unit
aclnn:
  name: aclnnRoundDecimals
  header: aclnn_round.h
  rename: {x: self, y: out}
  inplace: true
