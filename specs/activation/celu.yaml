op: Celu
summary: An exponential linear unit with a height, a width and a slope of its own.
dtypes: [float16, float32]
inputs: [x]
outputs: [y]
attrs:
  alpha1: {type: float, default: 1.0}
  alpha2: {type: float, default: 1.0, min: 0}
  alpha3: {type: float, default: 1.0}
formula: y = where(x >= 0, alpha3 * x, alpha1 * (exp(x / alpha2) - 1))
aclnn: false   # aclnnCelu belongs to CeluV2
