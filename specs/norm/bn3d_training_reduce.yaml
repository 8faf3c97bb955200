# Differs from upstream: Channels are always on axis 1.
op: BN3DTrainingReduce
name: bn3d_training_reduce
summary:
  zh: 求五维输入第1轴各通道的和与平方和。
  en: The sum and the sum of squares of each channel of axis 1 of a 5-D input.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
outputs:
  sum: {dtypes: [float32], keepdims: false, description: {zh: 各通道的和, en: The sum of each channel}}
  square_sum:
    dtypes: [float32]
    keepdims: false
    description: {zh: 各通道的平方和, en: The sum of the squares of each channel}
formula: |
  sum = sum(x, others(1))
  square_sum = sum(x * x, others(1))
aclnn: false
