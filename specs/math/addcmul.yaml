# Differs from upstream: `aclnnAddcmul` is not generated.
op: Addcmul
summary:
  zh: 将`x1`与`x2`之积乘以`value`后加到`input_data`上。
  en: Adds `value` times the product of `x1` and `x2` to `input_data`.
category: math
dtypes: [float16, bfloat16, float32, int32]
inputs:
  input_data: {shape: broadcast, description: {zh: 加数, en: The addend}}
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
  value: {shape: scalar, description: {zh: 缩放系数, en: The factor}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = input_data + value * x1 * x2
aclnn: false
