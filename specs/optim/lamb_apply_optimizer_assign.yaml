# Differs from upstream: Hyperparameters have one element.
op: LambApplyOptimizerAssign
summary:
  zh: 原地更新LAMB的两个矩，并计算更新方向。
  en: Updates LAMB's two moments in place, and gives the direction of the update.
category: optim
dtypes: [float16, float32]
inputs:
  grad: {shape: broadcast, description: {zh: 梯度, en: The gradient}}
  inputv: {description: {zh: 二阶矩, en: The second moment}}
  inputm: {description: {zh: 一阶矩, en: The first moment}}
  input3: {shape: broadcast, description: {zh: 待更新的参数, en: The parameters}}
  mul0_x: {shape: scalar, description: {zh: 一阶矩的衰减率, en: The decay of the first moment}}
  mul1_x: {shape: scalar, description: {zh: 梯度在一阶矩中的权重, en: The gradient's weight in the first moment}}
  mul2_x: {shape: scalar, description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  mul3_x:
    shape: scalar
    description: {zh: 梯度平方在二阶矩中的权重, en: The squared gradient's weight in the second moment}
  add2_y: {shape: scalar, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
  steps: {shape: scalar, description: {zh: 当前的步数, en: The number of this step}}
  do_use_weight:
    shape: scalar
    description: {zh: 取1时启用权重衰减，取0时关闭, en: "1 turns the weight decay on, and 0 off"}
  weight_decay_rate: {shape: scalar, description: {zh: 权重衰减系数, en: The weight decay}}
outputs:
  output0: {description: {zh: 更新方向, en: The direction of the update}}
  inputv: {}
  inputm: {}
formula: |
  inputv = inputv * mul2_x + grad * grad * mul3_x
  inputm = inputm * mul0_x + grad * mul1_x
  denominator = sqrt(inputv / (1 - mul2_x ** steps)) + add2_y
  output0 = inputm / (1 - mul0_x ** steps) / denominator + input3 * weight_decay_rate * do_use_weight
aclnn: false
