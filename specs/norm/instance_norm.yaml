# Differs from upstream: Channels are always last.
op: InstanceNorm
summary:
  zh: 对每个样本的每个通道做归一化，通道位于最后一轴。
  en: Normalises each channel of each sample, with the channels last.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  gamma: {shape: vector, axis: -1, dtypes: [same, float32], description: {zh: 缩放系数, en: The scale}}
  beta: {shape: vector, axis: -1, dtype_of: gamma, description: {zh: 偏置, en: The shift}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  mean: {dtype_of: gamma, description: {zh: 均值, en: The mean}}
  variance: {dtype_of: gamma, description: {zh: 方差, en: The variance}}
attrs:
  data_format:
    type: string
    default: NDHWC
    choices: [NDHWC, NHWC]
    description: {zh: 数据排布，通道位于最后一轴, en: "The layout, in which the channels are the last axis"}
  epsilon:
    type: float
    default: 1e-6
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
formula: |
  mean = mean(x, others((0, -1)))
  centred = x - mean
  variance = mean(centred * centred, others((0, -1)))
  y = centred * rsqrt(variance + epsilon) * gamma + beta
aclnn: false
