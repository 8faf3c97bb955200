op: FatreluMul
summary: Halves the last axis, and multiplies the halves where the first is above a threshold.
dtypes: [float16, bfloat16, float32]
inputs:
  input: {}
  threshold: {shape: scalar}
outputs: [output]
formula: |
  gate, up = split(input, -1)
  # A gate equal to the threshold gives 0, as in ops-nn's kernel. Its README keeps it.
  output = where(gate > threshold, gate, 0) * up
aclnn: {name: aclnnFatreluMul, rename: {output: out}}
