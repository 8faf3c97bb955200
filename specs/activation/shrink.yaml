op: Shrink
summary: Zeroes each element whose magnitude is at most lambd, and moves the others toward zero by bias.
dtypes: [float16, float32]
inputs: [input_x]
outputs: [output_y]
attrs:
  lambd: {type: float, default: 0.5}
  bias: {type: float, default: 0.0}
formula: |
  limit = max(lambd, 0)
  output_y = where(input_x > limit, input_x - bias, where(input_x < -limit, input_x + bias, 0))
aclnn: {name: aclnnShrink, rename: {input_x: self, output_y: out}, scalars: [lambd, bias]}
