# Differs from upstream: Hyperparameters have one element.
op: LambNextRight
summary:
  zh: 计算LAMB的新二阶矩和更新式的分母。
  en: LAMB's next second moment, and the denominator of its update.
category: optim
dtypes: [float16, float32]
inputs:
  input_square: {description: {zh: 梯度, en: The gradient}}
  input_mul2: {description: {zh: 二阶矩, en: The second moment}}
  mul2_x: {shape: scalar, description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  mul3_x:
    shape: scalar
    description: {zh: 梯度平方在二阶矩中的权重, en: The squared gradient's weight in the second moment}
  truediv1_recip: {shape: scalar, description: {zh: 二阶矩的偏差校正系数, en: The factor that corrects the second moment}}
  add2_y: {shape: scalar, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
outputs:
  y1: {description: {zh: 新的二阶矩, en: The new second moment}}
  y2: {description: {zh: 更新式的分母, en: The denominator of the update}}
formula: |
  y1 = input_mul2 * mul2_x + input_square * input_square * mul3_x
  y2 = sqrt(y1 * truediv1_recip) + add2_y
aclnn: false
