op: RmsNorm
summary: Divides x by its root mean square over the axes of gamma, and multiplies it by gamma.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  gamma: {shape: trailing, dtypes: [same, float32]}
outputs:
  y: {}
  rstd: {dtypes: [float32]}
attrs:
  epsilon: {type: float, default: 1e-6, min: 0}
formula: |
  rstd = rsqrt(mean(x * x, axes(gamma)) + epsilon)
  y = x * rstd * gamma
aclnn: {rename: {y: yOut, rstd: rstdOut}}
