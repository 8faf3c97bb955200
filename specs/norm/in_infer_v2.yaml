# Differs from upstream: The statistics are required, in and out.
op: INInferV2
summary:
  zh: 用给定的统计量做实例归一化。
  en: Normalises each channel of each sample by given statistics.
category: norm
dtypes: [float16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  gamma:
    shape: reduced
    axis: axes_from(2)
    dtypes: [float32]
    optional: true
    description: {zh: 缩放系数, en: The scale}
  beta:
    shape: reduced
    axis: axes_from(2)
    dtypes: [float32]
    optional: true
    description: {zh: 偏置, en: The shift}
  mean: {shape: reduced, axis: axes_from(2), dtypes: [float32], description: {zh: 均值, en: The mean}}
  variance: {shape: reduced, axis: axes_from(2), dtypes: [float32], description: {zh: 方差, en: The variance}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  batch_mean: {dtypes: [float32], description: {zh: 均值, en: The mean}}
  batch_variance: {dtypes: [float32], description: {zh: 方差, en: The variance}}
attrs:
  epsilon:
    type: float
    default: 1e-5
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
formula: |
  n = (x - mean) * rsqrt(variance + epsilon)
  y = n * (gamma if present(gamma) else 1) + (beta if present(beta) else 0)
  batch_mean = mean
  batch_variance = variance
aclnn: false
