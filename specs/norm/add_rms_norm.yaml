op: AddRmsNorm
summary: The sum of two tensors, and its RmsNorm.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {}
  x2: {}
  gamma: {shape: trailing}
outputs:
  y: {}
  rstd: {dtypes: [float32]}
  x: {}
attrs:
  epsilon: {type: float, default: 1e-6, min: 0}
formula: |
  x = x1 + x2
  rstd = rsqrt(mean(x * x, axes(gamma)) + epsilon)
  y = x * rstd * gamma
aclnn: {rename: {y: yOut, rstd: rstdOut, x: xOut}}
