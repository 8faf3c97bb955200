# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
# Since the first release: Include `aclnn_geglu.h`.
op: GeGluV2
summary:
  zh: 将指定的轴均分为两半，用一半的GELU值对另一半做门控，并输出该GELU值。
  en: Halves an axis, and gates one half with the GELU of the other, which it also returns.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待均分的输入, en: The input to halve}}
outputs:
  y: {description: {zh: 门控后的结果, en: The gated values}}
  gelu: {description: {zh: 门的GELU值，供反向使用, en: The GELU of the gate}}
attrs:
  dim: {type: axis, default: -1, description: {zh: 均分所沿的轴, en: The axis to halve}}
  approximate:
    type: int
    default: 1
    choices: [0, 1]
    description:
      zh: GELU的算法：0为精确的erf形式，1为tanh近似
      en: 0 for the exact form and 1 for the tanh approximation
  activate_left:
    type: bool
    default: false
    description: {zh: 为true时前一半作为门，否则后一半作为门, en: Whether the first half is the gate}
formula: |
  left, right = split(x, dim)
  gate = left if activate_left else right
  up = right if activate_left else left
  inner = sqrt(2 / pi) * (gate + 0.044715 * gate ** 3)
  gelu = 0.5 * gate * (1 + tanh(inner) if approximate == 1 else 1 + erf(gate / sqrt(2)))
  y = gelu * up
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: ge_glu_grad_v2
aclnn:   # aclnnGeGlu lacks activate_left
  name: aclnnGeGluV3
  header: aclnn_geglu.h
  rename: {x: self, y: out, gelu: outGelu}
