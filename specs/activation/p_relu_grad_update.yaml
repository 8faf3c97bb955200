# Differs from upstream: `aclnnPreluBackward` is not generated: it runs p_relu_grad_update, then p_relu_grad_reduce.
op: PReluGradUpdate
summary:
  zh: PRelu的反向传播，计算输入的梯度以及每个元素对权重梯度的贡献。
  en: The gradient of PRelu for its input, and each element's share of the gradient for its weight.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  features: {description: {zh: 正向的输入, en: The forward input}}
  weights:
    shape: scalar_or_vector
    axis: 1
    description: {zh: 负半轴的斜率，各通道共用一个或每个通道一个, en: The slope below zero for all channels or for each}
outputs:
  dx: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
  update: {description: {zh: 每个元素对权重梯度的贡献, en: Each element's share of the weight's gradient}}
formula: |
  dx = where(features > 0, grads, weights * grads)
  update = where(features > 0, 0, features * grads)
aclnn: {name: aclnnPReluGradUpdate}
