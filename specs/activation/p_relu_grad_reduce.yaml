op: PReluGradReduce
summary: The gradient of PRelu for its weight, which is the sum of the shares from PReluGradUpdate.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {}
  features: {}
  weights: {shape: scalar_or_vector, axis: 1}
  updates: {}
outputs: [da]
formula: da = sum_to(updates, weights)
aclnn: {name: aclnnPReluGradReduce}   # aclnnPreluBackward runs PReluGradUpdate first
