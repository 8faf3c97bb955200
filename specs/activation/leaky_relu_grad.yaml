op: LeakyReluGrad
summary: The gradient of LeakyRelu.
dtypes: [float16, bfloat16, float32]
inputs:
  gradients: {shape: broadcast}
  features: {shape: broadcast}
outputs: [backprops]
attrs:
  negative_slope: {type: float, default: 0.0}
formula: backprops = where(features > 0, gradients, negative_slope * gradients)
aclnn:
  name: aclnnLeakyReluBackward
  rename: {gradients: gradOutput, features: self, backprops: out}
  scalars: [negative_slope]
  promote: true
