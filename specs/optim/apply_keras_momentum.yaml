# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyKerasMomentum
summary:
  zh: 执行一步Keras形式的动量更新。
  en: One step of momentum, in Keras's form.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  accum: {description: {zh: 动量的累积值, en: The accumulated momentum}}
  lr: {shape: scalar, dtypes: [float32], description: {zh: 学习率, en: The learning rate}}
  grad: {description: {zh: 梯度, en: The gradient}}
  momentum: {shape: scalar, dtypes: [float32], description: {zh: 动量系数, en: The momentum's factor}}
outputs:
  var: {}
  accum: {}
attrs:
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
  use_nesterov:
    type: bool
    default: false
    description: {zh: 是否使用Nesterov动量, en: Whether to use Nesterov's momentum}
formula: |
  accum = momentum * accum - lr * grad
  var = var + (momentum * accum - lr * grad if use_nesterov else accum)
aclnn: auto
