# Differs from upstream: `save_rstd` is 1 / sqrt(variance + epsilon) on every chip. On the 910 family ops-nn stores the
#   variance there, so a backward kernel that expects that cannot take ours. In inference, `save_mean` and `save_rstd`
#   come from the running statistics; ops-nn leaves them unwritten on ascend950, and refuses the mode on the 910 family.
#   An empty batch keeps the running statistics and saves NaN for both; ops-nn's API saves a mean of 0. The channel axis
#   is 1, at any rank from 2; ops-nn takes it from the format of an `x` of rank 4 or 5, which may be channels-last on
#   ascend950. The running statistics are float32; on ascend950 ops-nn also takes 16 bits. No tensor of the API may be
#   null. In training, the variance of a single value is 0, as in ops-nn; PyTorch refuses that call.
op: BatchNormV3
summary:
  zh: 对第1轴的每个通道做批归一化：训练时使用当前批次的统计量，推理时使用滑动统计量。
  en: Normalises each channel of axis 1, by the batch's statistics in training and by the running ones otherwise.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  weight:
    shape: vector
    axis: 1
    dtypes: [same, float32]
    description: {zh: 各通道的缩放系数, en: The scale of each channel}
  bias: {shape: vector, axis: 1, dtype_of: weight, description: {zh: 各通道的偏置, en: The shift of each channel}}
  running_mean: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 滑动均值, en: The running mean}}
  running_var: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 滑动方差, en: The running variance}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  running_mean: {dtypes: [float32]}
  running_var: {dtypes: [float32]}
  save_mean: {dtypes: [float32], keepdims: false, description: {zh: 归一化所用的均值, en: The mean that was used}}
  save_rstd:
    dtypes: [float32]
    keepdims: false
    description: {zh: 归一化所用的标准差的倒数, en: One over the standard deviation}
attrs:
  epsilon:
    type: float
    default: 1e-5
    description: {zh: 加在方差上的小量，用于避免除零, en: Added to the variance to avoid a division by zero}
  momentum:
    type: float
    default: 0.1
    description: {zh: 更新滑动统计量时当前批次的权重, en: The batch's weight in the running statistics}
  is_training:
    type: bool
    default: true
    description: {zh: 是否为训练模式, en: Whether to use and learn the batch's statistics}
formula: |
  save_mean = mean(x, others(1)) if is_training else running_mean
  centred = x - save_mean
  variance = mean(centred * centred, others(1)) if is_training else running_var
  save_rstd = rsqrt(variance + epsilon)
  y = centred * (save_rstd * weight) + bias

  count = size(others(1))
  learns = is_training and count > 0
  unbiased = variance * (count / max(count - 1, 1))
  running_mean = (1 - momentum) * running_mean + momentum * save_mean if learns else running_mean
  running_var = (1 - momentum) * running_var + momentum * unbiased if learns else running_var
aclnn:
  name: aclnnBatchNorm
  parameters: [x, weight, bias, running_mean, running_var, is_training, momentum, epsilon, y, save_mean, save_rstd]
  rename: {x: input, running_mean: runningMean, running_var: runningVar, is_training: training, epsilon: eps, y: output, save_rstd: saveInvstd}
