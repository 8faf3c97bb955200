op: ActsULQ
name: acts_ulq
summary:
  zh: 模拟8位均匀量化：将`x`舍入到包含0的256个等距取值上，并输出反向所需的掩码与误差。
  en: Rounds `x` to 256 even steps that include 0, with the masks and the error that its gradients need.
category: quant
dtypes: [float16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  clamp_min: {shape: scalar, description: {zh: 量化范围的下界, en: The low end of the range}}
  clamp_max: {shape: scalar, description: {zh: 量化范围的上界, en: The high end of the range}}
outputs:
  y: {description: {zh: 量化再还原后的值, en: The values after quantising and restoring}}
  clamp_min_mask: {description: {zh: 不低于下界处为1，其余为0, en: 1 where the input is not below the range}}
  clamp_max_mask: {description: {zh: 不高于上界处为1，其余为0, en: 1 where the input is not above the range}}
  x_clamped_loss: {description: {zh: 舍入误差占整个范围的比例, en: The rounding error as a share of the range}}
attrs:
  fixed_min: {type: bool, default: false, description: {zh: 是否将下界固定为0, en: Whether the range starts at 0}}
  num_bits: {type: int, default: 8, choices: [8], description: {zh: 量化的位数, en: The bits of a quantised value}}
formula: |
  low = 0 if fixed_min else min(clamp_min, 0)
  scale = (max(clamp_max, 255 * 1.192092896e-7) - low) / 255
  start = low / scale
  first = scale * round(start)
  last = scale * (round(start) + 255)
  clamp_min_mask = x >= first
  clamp_max_mask = x <= last
  steps = clip(x, first, last) / scale
  y = round(steps) * scale
  x_clamped_loss = where(first <= x <= last, round(steps) - steps, round(start) - start) / 255
aclnn: false
