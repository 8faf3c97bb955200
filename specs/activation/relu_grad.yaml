# Differs from upstream: A blocked gradient gives 0 even if it is infinite or NaN, as in PyTorch. ops-nn multiplies by a
#   mask, which gives NaN.
op: ReluGrad
summary:
  zh: Relu的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of Relu, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64]
inputs:
  gradients: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  features: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  backprops: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
formula: |
  backprops = where(features <= 0, 0, gradients)
