# Differs from upstream: ops-math has the API and no definition, so the ports' names are ours. The APIs that take a
#   scalar are left out.
op: LeftShift
summary:
  zh: 逐元素左移。位数为负或不小于位宽时结果为0。
  en: Shifts left. A negative count, or one of the width or more, gives 0.
category: math
dtypes: [int8, uint8, int16, int32, int64]
inputs:
  x: {shape: broadcast, description: {zh: 被移位的整数, en: The integers to shift}}
  y: {shape: broadcast, description: {zh: 移动的位数, en: By how many bits}}
outputs:
  z: {description: {zh: 计算结果, en: The result}}
formula: z = x << y
aclnn:
  rename: {x: self, y: shiftBits, z: out}
  promote: true
  cast: true
