# Differs from upstream: The APIs that take a scalar are left out.
op: BitwiseAnd
summary:
  zh: 逐元素按位与。
  en: The bitwise and of each pair of elements.
category: math
dtypes: [int16, uint16, int32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 & x2
aclnn:
  name: aclnnBitwiseAndTensor
  rename: {x1: self, x2: other, y: out}
  inplace: const aclTensor* selfRef
  promote: true
  cast: true
