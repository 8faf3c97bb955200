# Differs from upstream: An integer divided by 0 gives 0.
op: FloorMod
summary:
  zh: 逐元素求余数，符号与`x2`相同。整数除以0得0。
  en: The remainder with the sign of `x2`. An integer divided by 0 gives 0.
category: math
dtypes: [float16, bfloat16, float32, int32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 被除数, en: The dividend}}
  x2: {shape: broadcast, description: {zh: 除数, en: The divisor}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 % x2
aclnn:
  name: aclnnRemainderTensorTensor
  header: aclnn_remainder.h
  rename: {x1: self, x2: other, y: out}
  inplace: true
  promote: true
  cast: true
