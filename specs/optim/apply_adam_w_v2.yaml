# Differs from upstream: Each updated tensor is an in-place output; ops-nn declares none. No `amsgrad`, since an
#   optional input cannot be updated.
op: ApplyAdamWV2
name: apply_adam_w_v2
summary:
  zh: 执行一步超参数由属性给出的AdamW更新。
  en: One step of AdamW, with its hyperparameters as attrs.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  var: {description: {zh: 待更新的参数, en: The parameters}}
  m: {description: {zh: 一阶矩, en: The first moment}}
  v: {description: {zh: 二阶矩, en: The second moment}}
  grad: {description: {zh: 梯度, en: The gradient}}
  step: {shape: scalar, dtypes: [float32, int64], description: {zh: 已完成的步数, en: The number of steps so far}}
  max_grad_norm: {optional: true, description: {zh: 保留参数，不起作用, en: "Reserved, and has no effect"}}
outputs:
  var: {}
  m: {}
  v: {}
attrs:
  lr: {type: float, default: 0.1, description: {zh: 学习率, en: The learning rate}}
  beta1: {type: float, default: 0.1, description: {zh: 一阶矩的衰减率, en: The decay of the first moment}}
  beta2: {type: float, default: 0.1, description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  weight_decay: {type: float, default: 0.1, description: {zh: 权重衰减系数, en: The weight decay}}
  eps:
    type: float
    default: 1e-8
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
  amsgrad:
    type: bool
    default: false
    choices: [false]
    description: {zh: 须为假：不支持AMSGrad, en: "Must be false, as AMSGrad is not offered"}
  maximize: {type: bool, default: false, description: {zh: 是否沿梯度上升, en: Whether to climb the gradient}}
formula: |
  g = -grad if maximize else grad
  m = beta1 * m + (1 - beta1) * g
  v = beta2 * v + (1 - beta2) * g * g
  t = step + 1.0
  denominator = sqrt(v / (1 - beta2 ** t)) + eps
  var = var * (1 - lr * weight_decay) - lr / (1 - beta1 ** t) * m / denominator
aclnn: false
