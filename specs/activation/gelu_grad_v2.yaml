op: GeluGradV2
summary: The gradient of GeluV2.
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {shape: broadcast}
  x: {shape: broadcast}
outputs: [z]
attrs:
  approximate: {type: string, default: none, choices: [none, tanh]}
formula: |
  erf_slope = 0.5 * (1 + erf(x / sqrt(2))) + x * exp(-0.5 * x ** 2) / sqrt(2 * pi)
  cdf = 0.5 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3)))
  bump = 2 * sqrt(2 / pi) * cdf * (1 - cdf) * x
  tanh_slope = cdf + bump + 3 * 0.044715 * bump * x * x   # bump is 0 long before x * x would overflow
  z = dy * (tanh_slope if approximate == "tanh" else erf_slope)
aclnn: {name: aclnnGeluBackwardV2, rename: {dy: gradOutput, x: self, z: gradInput}, promote: true}
