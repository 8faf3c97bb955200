op: Dequantize
summary:
  zh: 将整数映射回`min_range`与`max_range`之间的浮点数。
  en: Maps integers back to floats between `min_range` and `max_range`.
category: quant
dtypes: [int8, uint8, int32]
inputs:
  x: {description: {zh: 量化后的值, en: The quantised values}}
  min_range: {shape: broadcast, dtypes: [float32], description: {zh: 范围的下界, en: The low end of the range}}
  max_range: {shape: broadcast, dtypes: [float32], description: {zh: 范围的上界, en: The high end of the range}}
outputs:
  y: {dtypes: [float32], description: {zh: 还原后的值, en: The restored values}}
attrs:
  mode:
    type: string
    default: MIN_COMBINED
    choices: [MIN_COMBINED, MIN_FIRST, SCALED]
    description:
      zh: MIN_COMBINED铺满整个范围，MIN_FIRST再平移使0可精确表示，SCALED只按`max_range`缩放
      en: MIN_COMBINED spans the range, MIN_FIRST also moves it so that 0 is a step, and SCALED only scales
formula: |
  least = 0.0 if x.dtype == torch.uint8 else (-128.0 if x.dtype == torch.int8 else -2147483648.0)
  greatest = 255.0 if x.dtype == torch.uint8 else -least - 1
  span = max_range - min_range
  step = span / (greatest - least)
  start = round(min_range * 255 / span) * step if mode == "MIN_FIRST" and x.dtype != torch.int32 else min_range
  y = x * max_range / greatest if mode == "SCALED" else (x - least) * step + start
aclnn: false
