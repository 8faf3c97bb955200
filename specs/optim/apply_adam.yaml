# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyAdam
summary:
  zh: 执行一步TensorFlow形式的Adam更新。
  en: One step of Adam, in TensorFlow's form.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  m: {description: {zh: 一阶矩, en: The first moment}}
  v: {description: {zh: 二阶矩, en: The second moment}}
  beta1_power:
    shape: scalar
    dtypes: [float32]
    description: {zh: 一阶矩衰减率的累乘值, en: "The first moment's decay, multiplied over the steps"}
  beta2_power:
    shape: scalar
    dtypes: [float32]
    description: {zh: 二阶矩衰减率的累乘值, en: "The second moment's decay, multiplied over the steps"}
  lr: {shape: scalar, dtypes: [float32], description: {zh: 学习率, en: The learning rate}}
  beta1: {shape: scalar, dtypes: [float32], description: {zh: 一阶矩的衰减率, en: The decay of the first moment}}
  beta2: {shape: scalar, dtypes: [float32], description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  epsilon:
    shape: scalar
    dtypes: [float32]
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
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
  use_nesterov:
    type: bool
    default: false
    description: {zh: 是否使用Nesterov动量, en: Whether to use Nesterov's momentum}
formula: |
  m = m + (1 - beta1) * (grad - m)
  v = v + (1 - beta2) * (grad * grad - v)
  rate = lr * sqrt(1 - beta2_power) / (1 - beta1_power)
  direction = beta1 * m + (1 - beta1) * grad if use_nesterov else m
  var = var - rate * direction / (sqrt(v) + epsilon)
aclnn: auto
