# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyProximalAdagrad
summary:
  zh: 执行一步近端Adagrad更新。
  en: One step of proximal Adagrad.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  accum: {description: {zh: 梯度平方的累积值, en: The accumulated squares of the gradient}}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  l1: {shape: scalar, description: {zh: L1正则化系数, en: The strength of the L1 penalty}}
  l2: {shape: scalar, description: {zh: L2正则化系数, en: The strength of the L2 penalty}}
  grad: {description: {zh: 梯度, en: The gradient}}
outputs:
  var: {}
  accum: {}
attrs:
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
formula: |
  accum = accum + grad * grad
  rate = lr * rsqrt(accum)
  moved = var - rate * grad
  var = sign(moved) * max(abs(moved) - rate * l1, 0) / (1 + rate * l2)
aclnn: false
