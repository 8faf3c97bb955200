op: RmsNorm
summary: Divides each row by its root mean square, and scales each column.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  gamma: {shape: vector}
outputs: [y]
attrs:
  epsilon: {type: float, default: 1e-6}
formula: y = x / sqrt(mean(x ** 2, -1) + epsilon) * gamma
