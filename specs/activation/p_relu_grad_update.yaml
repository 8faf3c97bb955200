op: PReluGradUpdate
summary: The gradient of PRelu for its input, and each element's share of the gradient for its weight.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {}
  features: {}
  weights: {shape: scalar_or_vector, axis: 1}
outputs: [dx, update]
formula: |
  dx = where(features > 0, grads, weights * grads)
  update = where(features > 0, 0, features * grads)
aclnn: {name: aclnnPReluGradUpdate}   # aclnnPreluBackward also sums the update, with PReluGradReduce
