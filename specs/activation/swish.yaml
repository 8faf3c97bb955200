op: Swish
summary: Multiplies each element by the sigmoid of a multiple of it. With a scale of 1 this is SiLU.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  scale: {type: float, default: 1.0}
formula: y = x * sigmoid(scale * x)
aclnn: {name: aclnnSwish, rename: {x: self, scale: betaOptional, y: out}, scalars: [scale]}
