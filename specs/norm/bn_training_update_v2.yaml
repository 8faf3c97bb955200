# Differs from upstream: Channels are always on axis 1.
op: BNTrainingUpdateV2
summary:
  zh: 根据各通道的和与平方和做批归一化。
  en: Normalises each channel of axis 1 from its sum and its sum of squares.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  sum: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 各通道的和, en: The sum of each channel}}
  square_sum:
    shape: vector
    axis: 1
    dtypes: [float32]
    description: {zh: 各通道的平方和, en: The sum of the squares of each channel}
  scale: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 缩放系数, en: The scale}}
  offset: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 偏置, en: The shift}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  batch_mean: {dtypes: [float32], description: {zh: 均值, en: The mean}}
  batch_variance: {dtypes: [float32], description: {zh: 方差, en: The variance}}
attrs:
  epsilon: {type: float, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
formula: |
  count = size(others(1))
  centre = sum / count
  variance = square_sum / count - centre * centre
  y = (x - centre) * (scale * rsqrt(variance + epsilon)) + offset
  batch_mean = sum_to(centre, sum)
  batch_variance = sum_to(variance, sum)
aclnn: false
