op: GeGluV2
summary: Halves an axis, and gates one half with the GELU of the other, which it also returns.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y, gelu]
attrs:
  dim: {type: axis, default: -1}
  approximate: {type: int, default: 1, choices: [0, 1]}   # 0 is erf, 1 is tanh
  activate_left: {type: bool, default: false}
formula: |
  left, right = split(x, dim)
  gate = left if activate_left else right
  up = right if activate_left else left
  inner = sqrt(2 / pi) * (gate + 0.044715 * gate ** 3)
  gelu = 0.5 * gate * (1 + tanh(inner) if approximate == 1 else 1 + erf(gate / sqrt(2)))
  y = gelu * up
aclnn: {name: aclnnGeGluV3, rename: {x: self, y: out, gelu: outGelu}}   # aclnnGeGlu lacks activate_left
