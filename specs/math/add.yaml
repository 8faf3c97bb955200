# Differs from upstream: Upstream has further mixes of dtypes. `aclnnAdd` is not generated.
op: Add
summary:
  zh: 逐元素相加。
  en: Adds two tensors.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64, bool]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = x1 + x2
aclnn: false
