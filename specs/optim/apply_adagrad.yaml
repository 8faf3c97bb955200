# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyAdagrad
summary:
  zh: 执行一步Adagrad更新。
  en: One step of Adagrad.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  accum: {description: {zh: 梯度平方的累积值, en: The accumulated squares of the gradient}}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  grad: {description: {zh: 梯度, en: The gradient}}
outputs:
  var: {}
  accum: {}
attrs:
  update_slots: {type: bool, default: true, description: {zh: 是否更新`accum`, en: Whether `accum` is updated}}
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
formula: |
  accum = accum + grad * grad if update_slots else accum
  var = var - lr * grad * rsqrt(accum)
aclnn: false
