# Differs from upstream: `weights` is shaped as in p_relu, and `grads` and `features` as `updates`. ops-nn also takes
#   weights of one rank less than `updates`. `aclnnPreluBackward` is not generated: it runs p_relu_grad_update, then
#   p_relu_grad_reduce.
op: PReluGradReduce
summary:
  zh: 对PReluGradUpdate输出的逐元素贡献求和，得到PRelu权重的梯度。
  en: The gradient of PRelu for its weight, which is the sum of the shares from PReluGradUpdate.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {description: {zh: 正向输出的梯度，不参与计算, en: "The gradient of the forward output, which is not read"}}
  features: {description: {zh: 正向的输入，不参与计算, en: "The forward input, which is not read"}}
  weights:
    shape: scalar_or_vector
    axis: 1
    description: {zh: 正向的权重，只使用其shape, en: The forward weight for its shape}
  updates: {description: {zh: 每个元素对权重梯度的贡献, en: Each element's share of the weight's gradient}}
outputs:
  da: {description: {zh: 权重的梯度, en: The gradient of the weight}}
formula: da = sum_to(updates, weights)
aclnn: {name: aclnnPReluGradReduce}
