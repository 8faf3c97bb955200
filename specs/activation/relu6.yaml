op: Relu6
summary: Clamps each element to [0, 6].
dtypes: [float16, bfloat16, float32, int32]
inputs: [x]
outputs: [y]
formula: y = min(max(x, 0), 6)
