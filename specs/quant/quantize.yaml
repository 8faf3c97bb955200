# Differs from upstream: `y` is int8, and `scales` and `zero_points` are not bfloat16. `axis` must be in range even
#   for one scale. There is no API.
op: Quantize
summary:
  zh: 按给定的步长与零点将`x`量化为INT8。
  en: Quantises `x` to int8 by a given step and zero point.
category: quant
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
  scales:
    shape: scalar_or_vector
    axis: axis
    dtypes: [float32]
    description: {zh: 量化的步长, en: The size of a step}
  zero_points:
    shape: scalar_or_vector
    axis: axis
    dtypes: [float32, int32, int8, uint8]
    optional: true
    description: {zh: 0所对应的量化值, en: The value that stands for 0}
outputs:
  y: {dtypes: [int8], description: {zh: 量化的结果, en: The quantised values}}
attrs:
  dtype: {type: string, choices: [torch.qint8], description: {zh: "`y`的数据类型", en: The dtype of `y`}}
  axis: {type: axis, default: 1, description: {zh: 通道所在的轴, en: The axis of the channels}}
formula: |
  y = round(x / scales + zero_points if present(zero_points) else x / scales)
aclnn: false
