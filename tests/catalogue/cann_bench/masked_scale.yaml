op: MaskedScale
summary: Multiplies each element by a mask of any dtype, and by a scale.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  mask: {dtypes: [int8, uint8, float16, bfloat16, float32]}
outputs: [y]
attrs:
  scale: {type: float, default: 1.0}
formula: y = x * mask * scale
