# Differs from upstream: The API refuses double, which ops-nn computes in float32. A 0-d float input does not widen a
#   16-bit one.
op: SoftplusV2Grad
summary:
  zh: SoftplusV2的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of SoftplusV2, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  input_gradients: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  input_features: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  output_backprops: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  beta: {type: float, default: 1.0, description: {zh: 曲线的陡峭程度，越大越接近ReLU, en: The sharpness of the bend}}
  threshold: {type: float, default: 20.0, description: {zh: 退化为线性函数的阈值, en: Where the function turns linear}}
formula: |
  z = beta * input_features
  output_backprops = input_gradients * where(z > threshold, 1, sigmoid(z))   # PyTorch's order: NaN stays NaN
aclnn:
  name: aclnnSoftplusBackward
  rename: {input_gradients: gradOutput, input_features: self, output_backprops: gradInput}
  scalars: [beta, threshold]
  promote: [int8, uint8, int16, int32, int64, bool]
