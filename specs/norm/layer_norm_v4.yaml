# Differs from upstream: The operator checks the values of `normalized_shape`, so a graph has to have them on the host;
#   upstream's reads only their number.
op: LayerNormV4
summary:
  zh: 层归一化：在`normalized_shape`对应的最后几个轴上将`x`归一化为均值0、方差1，再缩放和平移。
  en: Gives `x` a mean of 0 and a variance of 1 over the axes of `normalized_shape`, then scales and shifts it.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  normalized_shape: {type: shape, description: {zh: 被归一化的各轴的长度, en: The sizes of the axes to normalise}}
  gamma: {shape: trailing, dtypes: [same, float32], optional: true, description: {zh: 缩放系数, en: The scale}}
  beta: {shape: trailing, dtype_of: gamma, optional: true, description: {zh: 偏置, en: The shift}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  mean: {dtypes: [float32], description: {zh: 每行的均值, en: Each row's mean}}
  rstd: {dtypes: [float32], description: {zh: 每行标准差的倒数, en: One over each row's standard deviation}}
attrs:
  epsilon:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
formula: |
  mean = mean(x, axes(normalized_shape))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, axes(normalized_shape)) + epsilon)
  scaled = centred * rstd * gamma if present(gamma) else centred * rstd
  y = scaled + beta if present(beta) else scaled
aclnn:
  name: aclnnLayerNorm
  rename: {x: input, gamma: weightOptional, beta: biasOptional, epsilon: eps, y: out, mean: meanOutOptional, rstd: rstdOutOptional}
  optional: [mean, rstd]
  cast: true
