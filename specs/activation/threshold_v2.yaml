op: ThresholdV2
summary: Replaces each element that is at most a threshold with a value, or with zero.
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64]
inputs:
  x: {}
  threshold: {shape: scalar}
  value: {shape: scalar, optional: true}
outputs: [y]
formula: y = where(x <= threshold, value if present(value) else 0, x)   # this order lets NaN through
