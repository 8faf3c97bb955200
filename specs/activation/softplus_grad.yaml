op: SoftplusGrad
summary: The gradient of Softplus.
dtypes: [float16, bfloat16, float32]
inputs:
  gradients: {shape: broadcast}
  features: {shape: broadcast}
outputs: [backprops]
formula: backprops = gradients * sigmoid(features)
