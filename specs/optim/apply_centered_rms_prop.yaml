# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyCenteredRMSProp
summary:
  zh: 执行一步中心化RMSProp更新。
  en: One step of centred RMSProp.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  mg: {description: {zh: 梯度的滑动平均, en: The moving average of the gradient}}
  ms: {description: {zh: 梯度平方的滑动平均, en: The moving average of the squared gradient}}
  mom: {description: {zh: 动量的累积值, en: The accumulated momentum}}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  rho: {shape: scalar, description: {zh: 滑动平均的衰减率, en: The decay of the moving averages}}
  momentum: {shape: scalar, description: {zh: 动量系数, en: The momentum's factor}}
  epsilon: {shape: scalar, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
  grad: {description: {zh: 梯度, en: The gradient}}
outputs:
  var: {}
  mg: {}
  ms: {}
  mom: {}
attrs:
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
formula: |
  mg = rho * mg + (1 - rho) * grad
  ms = rho * ms + (1 - rho) * grad * grad
  mom = momentum * mom + lr * grad * rsqrt(ms - mg * mg + epsilon)
  var = var - mom
aclnn: false
