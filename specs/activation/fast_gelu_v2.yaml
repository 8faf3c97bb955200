# Differs from upstream: +inf gives +inf; ops-nn gives NaN.
op: FastGeluV2
summary:
  zh: 用两段截断的抛物线近似计算GELU激活函数。
  en: Approximates GELU with two clipped parabolas.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
formula: |
  # As ops-nn's kernel has it, with the sign taken at -1e-12. Its README gives FastGelu's formula instead.
  tail = 0.1444 * (min(0.7071 * abs(x), 1.769) - 1.769) ** 2
  y = x * where(x < -1e-12, tail, 1 - tail)
