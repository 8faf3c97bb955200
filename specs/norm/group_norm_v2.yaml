# Differs from upstream: `mean` and `rstd` are `[N, num_groups]`, as in the other group norms, and not flattened.
#   Without `gamma` and `beta`, `num_groups` need only divide a sample's elements.
op: GroupNormV2
summary:
  zh: 组归一化：将每个样本的通道均分为若干组，每组归一化后按通道缩放和平移。
  en: Normalises each group of a sample's channels, then scales and shifts each channel.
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
  data_format:
    type: string
    default: NHWC
    description: {zh: 不参与计算，通道总在第1轴, en: "Not read: the channels are always along axis 1"}
  eps:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
  is_training: {type: bool, default: true, description: {zh: 不参与计算, en: Not read}}
formula: |
  mean = mean(x, groups(1, num_groups))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, groups(1, num_groups)) + eps)
  scaled = centred * rstd * gamma if present(gamma) else centred * rstd
  y = scaled + beta if present(beta) else scaled
aclnn: false
