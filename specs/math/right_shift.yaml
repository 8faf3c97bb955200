# Differs from upstream: No uint64.
op: RightShift
summary:
  zh: 逐元素算术右移。位数为负或不小于位宽时只剩符号。
  en: Shifts right and keeps the sign. A negative count, or one of the width or more, leaves only the sign.
category: math
dtypes: [int8, uint8, int16, uint16, int32, uint32, int64]
inputs:
  x: {shape: broadcast, description: {zh: 被移位的整数, en: The integers to shift}}
  y: {shape: broadcast, description: {zh: 移动的位数, en: By how many bits}}
outputs:
  z: {description: {zh: 计算结果, en: The result}}
formula: z = x >> y
aclnn:
  rename: {x: input, y: shiftBits, z: out}
  promote: true
  cast: true
