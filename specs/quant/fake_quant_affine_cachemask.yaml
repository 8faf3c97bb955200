# Differs from upstream: The API for a whole tensor is not generated, and a `quant_min` above `quant_max` is not
#   refused.
op: FakeQuantAffineCachemask
summary:
  zh: 按`scale`与`zero_point`量化后再还原，并标出未被截断的元素。
  en: Quantises by `scale` and `zero_point` and restores, marking the elements that were not clamped.
category: quant
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  scale: {shape: scalar_or_vector, axis: axis, description: {zh: 量化的步长, en: The size of a step}}
  zero_point:
    shape: scalar_or_vector
    axis: axis
    dtypes: [int32, same]
    description: {zh: 0所对应的整数, en: The integer that stands for 0}
outputs:
  y: {description: {zh: 量化再还原后的值, en: The values after quantising and restoring}}
  mask: {dtypes: [bool], description: {zh: 未被截断处为true, en: True where nothing was clamped}}
attrs:
  axis: {type: axis, description: {zh: 通道所在的轴, en: The axis of the channels}}
  quant_min: {type: int, description: {zh: 最小的量化值, en: The least quantised value}}
  quant_max: {type: int, description: {zh: 最大的量化值, en: The greatest quantised value}}
formula: |
  level = round(round(x / scale) + zero_point)
  y = (clip(level, quant_min, quant_max) - zero_point) * scale
  mask = quant_min <= level <= quant_max
aclnn:
  name: aclnnFakeQuantPerChannelAffineCachemask
  rename: {x: self, y: out}
