op: FusedBiasLeakyReluGrad
summary: The gradient of FusedBiasLeakyRelu, from its biased input.
dtypes: [float16, float32]
inputs:
  y_grad: {shape: broadcast}
  features: {shape: broadcast}
outputs: [x_grad]
attrs:
  negative_slope: {type: float, default: 0.2}
  scale: {type: float, default: 1.414213562373}
formula: x_grad = scale * where(features > 0, y_grad, negative_slope * y_grad)
