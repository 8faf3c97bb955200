op: PRelu
summary: A leaky ReLU whose slope is a tensor, with one value or one for each channel.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  weight: {shape: scalar_or_vector, axis: 1}
outputs: [y]
formula: y = where(x > 0, x, weight * x)
aclnn: {name: aclnnPrelu, rename: {x: self, y: out}, promote: true}
