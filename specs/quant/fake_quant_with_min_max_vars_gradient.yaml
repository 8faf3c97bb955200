op: FakeQuantWithMinMaxVarsGradient
summary:
  zh: FakeQuantWithMinMaxVars的梯度：范围之内的归输入，之外的归相应的边界。
  en: The gradients of FakeQuantWithMinMaxVars. What falls outside the range goes to its ends.
category: quant
dtypes: [float32]
inputs:
  gradients: {description: {zh: 输出的梯度, en: The gradient of the output}}
  x: {description: {zh: 前向的输入, en: The forward input}}
  min: {shape: scalar, description: {zh: 量化范围的下界, en: The low end of the range}}
  max: {shape: scalar, description: {zh: 量化范围的上界, en: The high end of the range}}
outputs:
  backprops_wrt_x: {description: {zh: "`x`的梯度", en: The gradient of `x`}}
  backprop_wrt_min: {description: {zh: "`min`的梯度", en: The gradient of `min`}}
  backprop_wrt_max: {description: {zh: "`max`的梯度", en: The gradient of `max`}}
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
  is_unset = abs(min) + abs(max) < 1e-10
  backprops_wrt_x = gradients * (is_unset or low <= x <= high)
  backprop_wrt_min = sum_to(where(x < low and not is_unset, gradients, 0), min)
  backprop_wrt_max = sum_to(where(x > high and not is_unset, gradients, 0), max)
aclnn: false
