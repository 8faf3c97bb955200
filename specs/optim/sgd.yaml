# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `parameters`.
op: SGD
summary:
  zh: 执行一步带动量、阻尼和权重衰减的随机梯度下降更新。
  en: One step of SGD with momentum, dampening and weight decay.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  parameters: {description: {zh: 待更新的参数, en: The parameters}}
  gradient: {description: {zh: 梯度, en: The gradient}}
  learning_rate: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  accum: {description: {zh: 动量的累积值, en: The accumulated momentum}}
  momentum: {shape: scalar, description: {zh: 动量系数, en: The momentum's factor}}
  stat: {description: {zh: 首步为1，之后为0, en: "1 before the first step, and then 0"}}
outputs:
  parameters: {}
  accum: {}
  stat: {}
attrs:
  dampening: {type: float, default: 0.0, description: {zh: 动量的阻尼, en: The dampening of the momentum}}
  weight_decay: {type: float, default: 0.0, description: {zh: 权重衰减系数, en: The weight decay}}
  nesterov:
    type: bool
    default: false
    description: {zh: 是否使用Nesterov动量, en: Whether to use Nesterov's momentum}
formula: |
  g = gradient + weight_decay * parameters
  velocity = momentum * accum + g - dampening * (1 - stat) * g
  parameters = parameters - learning_rate * (g + momentum * velocity if nesterov else velocity)
  accum = where(momentum != 0, velocity, accum)
  stat = where(momentum != 0, 0, stat)
aclnn: false
