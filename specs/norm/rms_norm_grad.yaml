op: RmsNormGrad
summary: The gradients of RmsNorm for x and gamma, from the rstd that it saved.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {}
  x: {}
  rstd: {shape: reduced, dtypes: [float32]}
  gamma: {shape: trailing, dtypes: [same, float32]}
outputs:
  dx: {}
  dgamma: {dtypes: [float32]}
formula: |
  n = x * rstd
  g = dy * gamma
  dx = (g - n * mean(g * n, axes(gamma))) * rstd
  dgamma = sum_to(dy * n, gamma)
aclnn: {rename: {dx: dxOut, dgamma: dgammaOut}}
