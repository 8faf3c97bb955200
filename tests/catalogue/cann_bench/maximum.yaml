op: Maximum
summary: The larger of two elements.
category: math
dtypes: [float16, bfloat16, float32, int8, int32, int64]
inputs:
  x1: {shape: broadcast}
  x2: {shape: broadcast}
outputs: [y]
formula: y = max(x1, x2)
