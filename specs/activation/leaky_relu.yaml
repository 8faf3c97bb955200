op: LeakyRelu
summary: Keeps positive elements and scales the others.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  negative_slope: {type: float, default: 0.0}
formula: y = where(x > 0, x, negative_slope * x)
aclnn: {name: aclnnLeakyRelu, rename: {x: self, y: out}, scalars: [negative_slope], inplace: true}
