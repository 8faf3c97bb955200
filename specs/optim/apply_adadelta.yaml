# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares only `var`.
op: ApplyAdadelta
summary:
  zh: 执行一步Adadelta更新。
  en: One step of Adadelta.
category: optim
dtypes: [float16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  accum: {description: {zh: 梯度平方的累积值, en: The accumulated squares of the gradient}}
  accum_update: {description: {zh: 更新量平方的累积值, en: The accumulated squares of the updates}}
  lr: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  rho: {shape: scalar, description: {zh: 滑动平均的衰减率, en: The decay of the moving averages}}
  epsilon: {shape: scalar, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
  grad: {description: {zh: 梯度, en: The gradient}}
outputs:
  var: {}
  accum: {}
  accum_update: {}
attrs:
  use_locking:
    type: bool
    default: false
    description: {zh: 为兼容TensorFlow而保留，不起作用, en: "Kept for TensorFlow, and has no effect"}
formula: |
  accum = rho * accum + (1 - rho) * grad * grad
  update = sqrt(accum_update + epsilon) * rsqrt(accum + epsilon) * grad
  var = var - lr * update
  accum_update = rho * accum_update + (1 - rho) * update * update
aclnn: false
