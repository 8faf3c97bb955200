op: FusedBiasLeakyRelu
summary: Adds a bias, applies a leaky ReLU and scales the result.
dtypes: [float16, float32]
inputs: [x, bias]
outputs: [y]
attrs:
  negative_slope: {type: float, default: 0.2}
  scale: {type: float, default: 1.414213562373}
formula: |
  biased = x + bias
  y = scale * where(biased > 0, biased, negative_slope * biased)
