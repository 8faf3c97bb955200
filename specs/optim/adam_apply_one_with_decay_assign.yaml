# Differs from upstream: Upstream's README gives another operator's formula; this one has the decay.
op: AdamApplyOneWithDecayAssign
summary:
  zh: 原地执行一步带权重衰减的Adam更新，不做偏差校正。
  en: One step of Adam without bias correction, with weight decay, in place.
category: optim
dtypes: [float16, bfloat16, float32]
inputs:
  input0: {shape: broadcast, description: {zh: 梯度, en: The gradient}}
  input1: {description: {zh: 二阶矩, en: The second moment}}
  input2: {description: {zh: 一阶矩, en: The first moment}}
  input3: {description: {zh: 待更新的参数, en: The parameters}}
  input4: {shape: broadcast, description: {zh: 学习率, en: The learning rate}}
  mul0_x: {shape: broadcast, description: {zh: 一阶矩的衰减率, en: The decay of the first moment}}
  mul1_x: {shape: broadcast, description: {zh: 梯度在一阶矩中的权重, en: The gradient's weight in the first moment}}
  mul2_x: {shape: broadcast, description: {zh: 二阶矩的衰减率, en: The decay of the second moment}}
  mul3_x:
    shape: broadcast
    description: {zh: 梯度平方在二阶矩中的权重, en: The squared gradient's weight in the second moment}
  mul4_x: {shape: broadcast, description: {zh: 权重衰减系数, en: The weight decay}}
  add2_y: {shape: broadcast, description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}}
outputs:
  input1: {}
  input2: {}
  input3: {}
formula: |
  input1 = input1 * mul2_x + input0 * input0 * mul3_x
  input2 = input2 * mul0_x + input0 * mul1_x
  direction = input2 / (sqrt(input1) + add2_y) + input3 * mul4_x
  input3 = input3 - direction * input4
aclnn: false
