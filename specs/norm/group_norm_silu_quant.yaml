# Differs from upstream: The mean of an empty group is NaN, and not 0.
#   Without `gamma` and `beta`, `num_groups` need only divide a sample's elements.
op: GroupNormSiluQuant
summary:
  zh: 组归一化之后接SiLU激活，再量化为int8。
  en: A group norm, followed by SiLU and a quantisation to int8.
category: norm
dtypes: [bfloat16, float16]
inputs:
  x: {description: {zh: 待归一化的输入，第1轴为通道, en: "The input to normalise, with its channels along axis 1"}}
  gamma:
    shape: vector
    axis: 1
    optional: true
    description: {zh: 每个通道的缩放系数, en: Each channel's scale}
  beta:
    shape: vector
    axis: 1
    optional: true
    description: {zh: 每个通道的偏置, en: Each channel's shift}
  quantScale:
    shape: scalar_or_vector
    axis: 1
    dtypes: [float32]
    description: {zh: 量化时的除数, en: What the result is divided by}
outputs:
  yOut: {dtypes: [int8], description: {zh: 量化的结果, en: The quantised result}}
  meanOut: {keepdims: false, description: {zh: 每组的均值, en: Each group's mean}}
  rstdOut: {keepdims: false, description: {zh: 每组标准差的倒数, en: One over each group's standard deviation}}
attrs:
  num_groups: {type: int, min: 1, description: {zh: 组数, en: The number of groups}}
  eps:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
  activate_silu: {type: bool, default: true, description: {zh: 是否计算SiLU, en: Whether to apply SiLU}}
formula: |
  meanOut = mean(x, groups(1, num_groups))
  centred = x - meanOut
  rstdOut = rsqrt(mean(centred * centred, groups(1, num_groups)) + eps)
  scaled = centred * rstdOut * gamma if present(gamma) else centred * rstdOut
  normal = scaled + beta if present(beta) else scaled
  yOut = round((silu(normal) if activate_silu else normal) / quantScale)
aclnn:
  rename: {x: self, num_groups: group, yOut: out}
