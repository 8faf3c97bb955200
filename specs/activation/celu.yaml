# Differs from upstream: An `alpha2` of 0 is not refused.
op: Celu
summary:
  zh: 指数线性单元，负半轴的幅度、宽度和正半轴的斜率可分别设置。
  en: An exponential linear unit with a height, a width and a slope of its own.
dtypes: [float16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  alpha1: {type: float, default: 1.0, description: {zh: 负半轴的饱和幅度, en: The depth at which the curve levels off}}
  alpha2:
    type: float
    default: 1.0
    min: 0
    description: {zh: 负半轴曲线的宽度, en: The width of the curve below zero}
  alpha3: {type: float, default: 1.0, description: {zh: 正半轴的斜率, en: The slope above zero}}
formula: y = where(x >= 0, alpha3 * x, alpha1 * (exp(x / alpha2) - 1))
aclnn: false   # aclnnCelu belongs to CeluV2
