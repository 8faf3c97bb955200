# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyFtrl
summary:
  zh: 执行一步FTRL更新。
  en: One step of FTRL.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  accum: {description: {zh: 梯度平方的累积值, en: The accumulated squares of the gradient}}
  linear: {description: {zh: 线性项的累积值, en: The accumulated linear term}}
  grad: {description: {zh: 梯度, en: The gradient}}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  l1: {shape: scalar, description: {zh: L1正则化系数, en: The strength of the L1 penalty}}
  l2: {shape: scalar, description: {zh: L2正则化系数, en: The strength of the L2 penalty}}
  lr_power: {shape: scalar, description: {zh: 学习率的幂次，不大于0, en: "The power of the learning rate, at most 0"}}
outputs:
  var: {}
  accum: {}
  linear: {}
formula: |
  before = accum ** -lr_power
  accum = accum + grad * grad
  after = accum ** -lr_power
  linear = linear + grad - (after - before) / lr * var
  var = where(abs(linear) > l1, (sign(linear) * l1 - linear) / (after / lr + 2 * l2), 0)
aclnn: false
