# Differs from upstream: Hyperparameters and norms have one element.
op: LambApplyWeightAssign
summary:
  zh: 按LAMB的信任比原地更新参数。
  en: Updates the parameters in place by LAMB's trust ratio.
category: optim
dtypes: [float16, float32]
inputs:
  input0: {shape: scalar, description: {zh: 参数的范数, en: The norm of the parameters}}
  input1: {shape: scalar, description: {zh: 更新方向的范数, en: The norm of the update}}
  input2: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  input3: {description: {zh: 更新方向, en: The direction of the update}}
  input_param: {description: {zh: 待更新的参数, en: The parameters}}
outputs:
  input_param: {}
formula: |
  ratio = where(input0 > 0 and input1 > 0, input0 / input1, 1)
  input_param = input_param - ratio * input2 * input3
aclnn: false
