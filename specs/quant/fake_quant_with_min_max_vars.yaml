op: FakeQuantWithMinMaxVars
summary:
  zh: 在张量给出的范围内量化后再还原，范围会微调到使0可精确表示。
  en: Quantises and restores within a range that tensors give, moved so that 0 is a step.
category: quant
dtypes: [float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  min: {shape: scalar, description: {zh: 量化范围的下界, en: The low end of the range}}
  max: {shape: scalar, description: {zh: 量化范围的上界, en: The high end of the range}}
outputs:
  y: {description: {zh: 量化再还原后的值, en: The values after quantising and restoring}}
attrs:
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
  level = floor(clip(x, low, high) * ((greatest - least) / (max - min)) + 0.5)
  y = where(min == max, 0, level * scale)
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: fake_quant_with_min_max_vars_gradient, ports: {gradients: dy, backprops_wrt_x: dx, backprop_wrt_min: dmin, backprop_wrt_max: dmax}}
aclnn: false
