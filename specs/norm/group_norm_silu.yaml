# Differs from upstream: `mean` and `rstd` have the dtype of `x` on every chip; on ascend950, ops-nn gives them that of
#   `gamma`. Of the two APIs, `aclnnGroupNormSiluV2` is generated.
#   Without `gamma` and `beta`, `num_groups` need only divide a sample's elements.
op: GroupNormSilu
summary:
  zh: 组归一化之后接SiLU激活。
  en: A group norm, followed by SiLU.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入，第1轴为通道, en: "The input to normalise, with its channels along axis 1"}}
  gamma:
    shape: vector
    axis: 1
    optional: true
    dtypes: [same, float32]
    description: {zh: 每个通道的缩放系数, en: Each channel's scale}
  beta:
    shape: vector
    axis: 1
    optional: true
    dtype_of: gamma
    description: {zh: 每个通道的偏置, en: Each channel's shift}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
  mean: {keepdims: false, description: {zh: 每组的均值, en: Each group's mean}}
  rstd: {keepdims: false, description: {zh: 每组标准差的倒数, en: One over each group's standard deviation}}
attrs:
  num_groups: {type: int, min: 1, description: {zh: 组数, en: The number of groups}}
  eps:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
  activate_silu: {type: bool, default: true, description: {zh: 是否计算SiLU, en: Whether to apply SiLU}}
formula: |
  mean = mean(x, groups(1, num_groups))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, groups(1, num_groups)) + eps)
  scaled = centred * rstd * gamma if present(gamma) else centred * rstd
  normal = scaled + beta if present(beta) else scaled
  y = silu(normal) if activate_silu else normal
aclnn:
  name: aclnnGroupNormSiluV2
  header: aclnn_group_norm_silu.h
  rename: {x: self, gamma: gamma, beta: beta, num_groups: group, y: out, mean: meanOut, rstd: rstdOut}
