# Differs from upstream: No uint64. The APIs that take a scalar are left out.
op: BitwiseXor
summary:
  zh: 逐元素按位异或。
  en: The bitwise exclusive or of each pair of elements.
category: math
dtypes: [int8, uint8, int16, uint16, int32, uint32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 ^ x2
aclnn:
  name: aclnnBitwiseXorTensor
  rename: {x1: self, x2: other, y: out}
  inplace: true
  promote: true
  cast: true
