# Differs from upstream: The list of axes has one entry.
# Since the first release: Include `aclnn_logsoftmax_backward.h`.
op: LogSoftmaxGrad
summary:
  zh: LogSoftmaxV2的反向传播，根据正向的输出及其梯度计算输入的梯度。
  en: The gradient of LogSoftmaxV2, from its output and that output's gradient.
dtypes: [float16, bfloat16, float32]
inputs:
  grad: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {description: {zh: 正向的输出, en: The forward output}}
outputs:
  y: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  axis: {type: axis, default: -1, list: true, description: {zh: 归一化所沿的轴, en: The axis to normalise along}}
formula: y = grad - exp(x) * sum(grad, axis)
aclnn:
  name: aclnnLogSoftmaxBackward
  header: aclnn_logsoftmax_backward.h
  rename: {grad: gradOutput, x: output, axis: dim, y: out}
  cast: true
