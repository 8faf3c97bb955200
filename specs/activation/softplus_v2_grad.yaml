op: SoftplusV2Grad
summary: The gradient of SoftplusV2.
dtypes: [float16, bfloat16, float32]
inputs:
  input_gradients: {shape: broadcast}
  input_features: {shape: broadcast}
outputs: [output_backprops]
attrs:
  beta: {type: float, default: 1.0}
  threshold: {type: float, default: 20.0}
formula: |
  z = beta * input_features
  output_backprops = input_gradients * where(z > threshold, 1, sigmoid(z))   # PyTorch's order: NaN stays NaN
aclnn:
  name: aclnnSoftplusBackward
  rename: {input_gradients: gradOutput, input_features: self, output_backprops: gradInput}
  scalars: [beta, threshold]
