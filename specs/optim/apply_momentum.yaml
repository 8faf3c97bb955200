# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyMomentum
summary:
  zh: 执行一步动量更新。
  en: One step of gradient descent with momentum.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  accum: {description: {zh: 动量的累积值, en: The accumulated momentum}}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  grad: {description: {zh: 梯度, en: The gradient}}
  momentum: {shape: scalar, description: {zh: 动量系数, en: The momentum's factor}}
outputs:
  var: {}
  accum: {}
attrs:
  use_nesterov:
    type: bool
    default: false
    description: {zh: 是否使用Nesterov动量, en: Whether to use Nesterov's momentum}
formula: |
  accum = momentum * accum + grad
  var = var - lr * (grad + momentum * accum if use_nesterov else accum)
aclnn: false
