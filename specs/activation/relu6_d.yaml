op: Relu6D
summary: Clamps each element to [0, 6 * scale].
dtypes: [float16, bfloat16, float32, int32]
inputs: [x]
outputs: [y]
attrs:
  scale: {type: float, default: 1.0}
formula: y = min(max(x, 0), 6 * scale)
