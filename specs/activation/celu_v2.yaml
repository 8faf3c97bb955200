# Differs from upstream: The default of `alpha` is that of ops-nn's prototype, since its definition has none. Only the
#   API refuses an `alpha` of 0.
# Since the first release: An `alpha` of 0 is refused.
op: CeluV2
summary:
  zh: 连续可微的指数线性单元（CELU），其导数在零点连续。
  en: An exponential linear unit whose slope is continuous at zero.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  alpha:
    type: float
    default: 1.0
    description: {zh: 负半轴的饱和幅度和宽度, en: The depth and the width of the curve}
formula: y = where(x > 0, x, alpha * (exp(x / alpha) - 1))
aclnn:
  name: aclnnCelu
  rename: {x: self, y: out}
  scalars: [alpha]
  refuses: [alpha == 0]
  inplace: true
  cast: true
