op: HardShrinkGrad
summary: The gradient of HardShrink.
dtypes: [float16, bfloat16, float32]
inputs: [gradients, features]
outputs: [backprops]
attrs:
  lambd: {type: float, default: 0.5}
formula: backprops = where(abs(features) <= lambd, 0, gradients)   # a NaN feature lets the gradient through
aclnn:
  name: aclnnHardshrinkBackward
  rename: {gradients: gradOutput, features: self, backprops: gradInput}
  scalars: [lambd]
  promote: true
