op: GeGluGradV2
summary: The gradient of GeGluV2, from its input and its second output.
dtypes: [float16, bfloat16, float32]
inputs: [dy, x, gelu]
outputs: [dx]
attrs:
  dim: {type: axis, default: -1}
  approximate: {type: int, default: 1, choices: [0, 1]}   # 0 is erf, 1 is tanh
  activate_left: {type: bool, default: false}
formula: |
  left, right = split(x, dim)
  gate = left if activate_left else right
  up = right if activate_left else left
  erf_slope = 0.5 * (1 + erf(gate / sqrt(2))) + gate * exp(-0.5 * gate ** 2) / sqrt(2 * pi)
  cdf = 0.5 * (1 + tanh(sqrt(2 / pi) * (gate + 0.044715 * gate ** 3)))
  bump = 2 * sqrt(2 / pi) * cdf * (1 - cdf) * gate
  tanh_slope = cdf + bump + 3 * 0.044715 * bump * gate * gate
  dgate = dy * up * (tanh_slope if approximate == 1 else erf_slope)
  dup = dy * gelu
  dx = concat(dgate if activate_left else dup, dup if activate_left else dgate, dim)
aclnn:
  name: aclnnGeGluV3Backward   # aclnnGeGluBackward lacks activate_left
  rename: {dy: gradOutput, x: self, dx: gradInput}
