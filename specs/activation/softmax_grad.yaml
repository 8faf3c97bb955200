# Differs from upstream: The list of axes has one entry.
op: SoftmaxGrad
summary:
  zh: SoftmaxV2的反向传播，根据正向的输出及其梯度计算输入的梯度。
  en: The gradient of SoftmaxV2, from its output and that output's gradient.
dtypes: [float16, bfloat16, float32]
inputs:
  softmax: {description: {zh: 正向的输出, en: The forward output}}
  grad_softmax: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
outputs:
  grad_x: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  axes: {type: axis, default: -1, list: true, description: {zh: 归一化所沿的轴, en: The axis to normalise along}}
formula: grad_x = softmax * (grad_softmax - sum(grad_softmax * softmax, axes))
aclnn:
  name: aclnnSoftmaxBackward
  parameters: [grad_softmax, softmax, axes, grad_x]
  rename: {grad_softmax: gradOutput, softmax: output, axes: dim, grad_x: out}
  cast: true
