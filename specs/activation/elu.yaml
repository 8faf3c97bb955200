op: Elu
summary: Linear above zero, and an exponential that levels off below it.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  alpha: {type: float, default: 1.0}
  scale: {type: float, default: 1.0}
  input_scale: {type: float, default: 1.0}
formula: y = where(x > 0, scale * x, alpha * scale * (exp(input_scale * x) - 1))
aclnn: {name: aclnnElu, rename: {x: self, y: out}, scalars: [alpha, scale, input_scale], inplace: true}
