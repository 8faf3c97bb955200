# Differs from upstream: The API's `dataFormatOptional` must not be null.
op: GroupNormSwish
summary:
  zh: 组归一化之后接Swish激活。
  en: A group norm, followed by Swish.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入，第1轴为通道, en: "The input to normalise, with its channels along axis 1"}}
  gamma:
    shape: vector
    axis: 1
    dtypes: [same, float32]
    description: {zh: 每个通道的缩放系数, en: Each channel's scale}
  beta:
    shape: vector
    axis: 1
    dtype_of: gamma
    description: {zh: 每个通道的偏置, en: Each channel's shift}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
  mean: {keepdims: false, dtype_of: gamma, description: {zh: 每组的均值, en: Each group's mean}}
  rstd:
    keepdims: false
    dtype_of: gamma
    description: {zh: 每组标准差的倒数, en: One over each group's standard deviation}
attrs:
  num_groups: {type: int, min: 1, description: {zh: 组数, en: The number of groups}}
  data_format:
    type: string
    default: NCHW
    choices: [NCHW]
    description: {zh: 数据排布，通道位于第1轴, en: "The layout, in which the channels are axis 1"}
  eps:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
  activate_swish: {type: bool, default: true, description: {zh: 是否计算Swish, en: Whether to apply Swish}}
  swish_scale: {type: float, default: 1.0, description: {zh: Swish中sigmoid的输入系数, en: The factor inside the sigmoid}}
formula: |
  mean = mean(x, groups(1, num_groups))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, groups(1, num_groups)) + eps)
  normal = centred * rstd * gamma + beta
  y = normal * sigmoid(swish_scale * normal) if activate_swish else normal
aclnn:
  rename:
    data_format: char* dataFormatOptional
    y: const aclTensor* yOut
    mean: const aclTensor* meanOut
    rstd: const aclTensor* rstdOut
