# Differs from upstream: Hyperparameters have one element.
op: LambNextMV
name: lamb_next_m_v
summary:
  zh: 计算LAMB的新矩和两种更新方向。
  en: LAMB's next moments and two directions of the update.
category: optim
dtypes: [float16, float32]
inputs:
  input_mul3: {shape: broadcast, description: {zh: 梯度的平方, en: The squared gradient}}
  input_mul2: {shape: broadcast, description: {zh: 二阶矩, en: The second moment}}
  input_realdiv1:
    shape: broadcast
    description: {zh: 二阶矩的偏差校正除数, en: The divisor that corrects the second moment}
  input_mul1: {shape: broadcast, description: {zh: 梯度, en: The gradient}}
  input_mul0: {shape: broadcast, description: {zh: 一阶矩, en: The first moment}}
  input_realdiv0:
    shape: broadcast
    description: {zh: 一阶矩的偏差校正除数, en: The divisor that corrects the first moment}
  input_mul4: {shape: broadcast, description: {zh: 待更新的参数, en: The parameters}}
  mul0_x: {shape: scalar, description: {zh: 一阶矩的衰减率, en: The decay of the first moment}}
  mul1_sub: {shape: scalar, description: {zh: 梯度在一阶矩中的权重, en: The gradient's weight in the first moment}}
  mul2_x: {shape: scalar, description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  mul3_sub1:
    shape: scalar
    description: {zh: 梯度平方在二阶矩中的权重, en: The squared gradient's weight in the second moment}
  mul4_x: {shape: scalar, description: {zh: 权重衰减系数, en: The weight decay}}
  add2_y: {shape: scalar, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
outputs:
  y1: {description: {zh: 更新方向, en: The direction of the update}}
  y2: {description: {zh: 新的一阶矩, en: The new first moment}}
  y3: {description: {zh: 新的二阶矩, en: The new second moment}}
  y4: {description: {zh: 小量加在平方根之外的更新方向, en: "The direction, with the small number outside the root"}}
formula: |
  y2 = input_mul0 * mul0_x + input_mul1 * mul1_sub
  y3 = input_mul2 * mul2_x + input_mul3 * mul3_sub1
  first = y2 / input_realdiv0
  second = y3 / input_realdiv1
  y1 = input_mul4 * mul4_x + first * rsqrt(second + add2_y)
  y4 = first / (sqrt(second) + add2_y)
aclnn: false
