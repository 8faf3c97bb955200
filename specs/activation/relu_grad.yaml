op: ReluGrad
summary: The gradient of Relu.
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64]
inputs:
  gradients: {shape: broadcast}
  features: {shape: broadcast}
outputs: [backprops]
formula: |
  # Selects, as PyTorch does. ops-nn multiplies by a mask, which turns a blocked infinity into NaN.
  backprops = where(features <= 0, 0, gradients)
