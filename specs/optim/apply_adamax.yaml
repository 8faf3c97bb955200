# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyAdaMax
name: apply_adamax
summary:
  zh: 执行一步AdaMax更新。
  en: One step of AdaMax.
category: optim
dtypes: [float16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  m: {description: {zh: 一阶矩, en: The first moment}}
  v: {description: {zh: 梯度的指数加权无穷范数, en: The decaying maximum of the gradient's size}}
  beta1_power:
    shape: scalar
    description: {zh: 一阶矩衰减率的累乘值, en: "The first moment's decay, multiplied over the steps"}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  beta1: {shape: scalar, description: {zh: 一阶矩的衰减率, en: The decay of the first moment}}
  beta2: {shape: scalar, description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  epsilon: {shape: scalar, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
  grad: {description: {zh: 梯度, en: The gradient}}
outputs:
  var: {}
  m: {}
  v: {}
attrs:
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
formula: |
  m = beta1 * m + (1 - beta1) * grad
  v = max(beta2 * v, abs(grad))
  var = var - lr / (1 - beta1_power) * m / (v + epsilon)
aclnn: false
