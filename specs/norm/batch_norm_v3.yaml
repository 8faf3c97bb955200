op: BatchNormV3
summary: Normalises each channel of axis 1, by the batch's statistics in training and by the running ones otherwise.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  weight: {shape: vector, axis: 1, dtypes: [same, float32]}
  bias: {shape: vector, axis: 1, dtype_of: weight}
  running_mean: {shape: vector, axis: 1, dtypes: [float32]}
  running_var: {shape: vector, axis: 1, dtypes: [float32]}
outputs:
  y: {}
  running_mean: {dtypes: [float32]}
  running_var: {dtypes: [float32]}
  save_mean: {dtypes: [float32], keepdims: false}
  save_rstd: {dtypes: [float32], keepdims: false}
attrs:
  epsilon: {type: float, default: 1e-5}
  momentum: {type: float, default: 0.1}
  is_training: {type: bool, default: true}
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
