# Differs from upstream: `begin_params_axis` is not read or checked: `gamma` and `beta` each match the last axes of `x`.
#   `aclnnLayerNorm`, which lies in `layer_norm_v4/`, is not generated: it takes the normalised shape as an array, and
#   fills in a null weight.
op: LayerNormV3
summary:
  zh: 层归一化：沿`begin_norm_axis`及其后的各轴将`x`归一化为均值0、方差1，再缩放和平移。
  en: Gives `x` a mean of 0 and a variance of 1 from `begin_norm_axis` on, then scales and shifts it.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  gamma: {shape: trailing, dtypes: [same, float32], description: {zh: 缩放系数, en: The scale}}
  beta: {shape: trailing, dtype_of: gamma, description: {zh: 偏置, en: The shift}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  mean: {dtype_of: gamma, description: {zh: 每行的均值, en: Each row's mean}}
  rstd: {dtype_of: gamma, description: {zh: 每行标准差的倒数, en: One over each row's standard deviation}}
attrs:
  begin_norm_axis: {type: axis, default: 0, description: {zh: 归一化的起始轴, en: The first axis to normalise}}
  begin_params_axis:
    type: int
    default: 0
    description:
      zh: 不参与计算，起始轴由`gamma`和`beta`的维数决定
      en: Not read, since the ranks of `gamma` and `beta` tell it
  epsilon:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
formula: |
  mean = mean(x, axes_from(begin_norm_axis))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, axes_from(begin_norm_axis)) + epsilon)
  y = centred * rstd * gamma + beta
aclnn: {name: aclnnLayerNormV3}
