# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
# Since the first release: Include `aclnn_geglu_backward.h`.
op: GeGluGradV2
summary:
  zh: GeGluV2的反向传播，根据上游梯度、正向的输入和门的GELU值计算输入的梯度。
  en: The gradient of GeGluV2, from its input and its second output.
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {description: {zh: 正向的输入, en: The forward input}}
  gelu: {description: {zh: 正向保存的门的GELU值, en: The GELU of the gate as saved}}
outputs:
  dx: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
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
  erf_slope = 0.5 * (1 + erf(gate / sqrt(2))) + gate * exp(-0.5 * gate ** 2) / sqrt(2 * pi)
  cdf = 0.5 * (1 + tanh(sqrt(2 / pi) * (gate + 0.044715 * gate ** 3)))
  bump = 2 * sqrt(2 / pi) * cdf * (1 - cdf) * gate
  tanh_slope = cdf + bump + 3 * 0.044715 * bump * gate * gate
  dgate = dy * up * (tanh_slope if approximate == 1 else erf_slope)
  dup = dy * gelu
  dx = concat(dgate if activate_left else dup, dup if activate_left else dgate, dim)
aclnn:   # aclnnGeGluBackward lacks activate_left
  name: aclnnGeGluV3Backward
  header: aclnn_geglu_backward.h
  rename: {dy: gradOutput, x: self, dx: gradInput}
