# Differs from upstream: A `min` that is not below `max` is not refused.
op: FakeQuantWithMinMaxArgsGradient
summary:
  zh: FakeQuantWithMinMaxArgs的梯度：只在微调后的范围之内透传。
  en: The gradient of FakeQuantWithMinMaxArgs, which passes only within the moved range.
category: quant
dtypes: [float32]
inputs:
  gradients: {description: {zh: 输出的梯度, en: The gradient of the output}}
  x: {description: {zh: 前向的输入, en: The forward input}}
outputs:
  y: {description: {zh: 输入的梯度, en: The gradient of the input}}
attrs:
  min: {type: float, default: -6.0, description: {zh: 量化范围的下界, en: The low end of the range}}
  max: {type: float, default: 6.0, description: {zh: 量化范围的上界, en: The high end of the range}}
  num_bits: {type: int, default: 8, min: 2, max: 16, description: {zh: 量化的位数, en: The bits of a quantised value}}
  narrow_range:
    type: bool
    default: false
    description: {zh: 是否不使用最小的量化值, en: Whether the least quantised value goes unused}
formula: |
  least = 1 if narrow_range else 0
  greatest = 2 ** num_bits - 1
  scale = (max - min) / (greatest - least)
  zero = floor(clip(least - min / scale, least, greatest) + 0.5)
  low = (least - zero) * scale
  high = (greatest - zero) * scale
  y = gradients * (low <= x <= high)
aclnn: false
