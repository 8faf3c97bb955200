op: CeluV2
summary: An exponential linear unit whose slope is continuous at zero.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  alpha: {type: float, default: 1.0}
formula: y = where(x > 0, x, alpha * (exp(x / alpha) - 1))
aclnn: {name: aclnnCelu, rename: {x: self, y: out}, scalars: [alpha], inplace: true}
