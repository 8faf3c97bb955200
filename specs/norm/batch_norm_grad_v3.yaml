# Differs from upstream: Channels are always on axis 1.
op: BatchNormGradV3
summary:
  zh: BatchNormV3的反向传播。
  en: The gradients of BatchNormV3.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {description: {zh: 正向的输入, en: The forward input}}
  weight: {shape: vector, axis: 1, dtypes: [same, float32], description: {zh: 缩放系数, en: The scale}}
  running_mean: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 滑动均值, en: The running mean}}
  running_var: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 滑动方差, en: The running variance}}
  save_mean: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 均值, en: The mean}}
  save_rstd:
    shape: vector
    axis: 1
    dtypes: [float32]
    description: {zh: 标准差的倒数, en: One over the standard deviation}
outputs:
  dx: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
  dweight: {dtype_of: weight, description: {zh: 缩放系数的梯度, en: The gradient of the scale}}
  dbias: {dtype_of: weight, description: {zh: 偏置的梯度, en: The gradient of the shift}}
attrs:
  is_training:
    type: bool
    default: true
    description: {zh: 是否为训练模式, en: Whether the batch's statistics were used}
  epsilon:
    type: float
    default: 1e-5
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
  version: {type: int, default: 0, description: {zh: 保留参数，不起作用, en: "Reserved, and has no effect"}}
formula: |
  rstd = save_rstd if is_training else rsqrt(running_var + epsilon)
  n = (x - (save_mean if is_training else running_mean)) * rstd
  through = dy - mean(dy, others(1)) - n * mean(dy * n, others(1)) if is_training else dy
  dx = through * (rstd * weight)
  dweight = sum_to(dy * n, weight)
  dbias = sum_to(dy, weight)
aclnn: false
