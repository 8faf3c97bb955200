# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyFtrlV2
summary:
  zh: 执行一步带L2收缩的FTRL更新。
  en: One step of FTRL with L2 shrinkage.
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
  l2_shrinkage: {shape: scalar, description: {zh: L2收缩系数, en: The strength of the L2 shrinkage}}
  lr_power: {shape: scalar, description: {zh: 学习率的幂次，不大于0, en: "The power of the learning rate, at most 0"}}
outputs:
  var: {}
  accum: {}
  linear: {}
attrs:
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
formula: |
  before = accum ** -lr_power
  accum = accum + grad * grad
  after = accum ** -lr_power
  linear = linear + grad + 2 * l2_shrinkage * var - (after - before) / lr * var
  var = where(abs(linear) > l1, (sign(linear) * l1 - linear) / (after / lr + 2 * l2), 0)
aclnn: false
