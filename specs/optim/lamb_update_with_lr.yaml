# Differs from upstream: Hyperparameters and norms have one element.
op: LambUpdateWithLr
summary:
  zh: 按裁剪后的LAMB信任比更新参数。
  en: Updates the parameters by LAMB's trust ratio, clipped.
category: optim
dtypes: [float16, float32]
inputs:
  input_greater1: {shape: scalar, description: {zh: 与阈值比较的范数, en: The norm that is compared with the threshold}}
  input_greater_realdiv: {shape: scalar, description: {zh: 参数的范数, en: The norm of the parameters}}
  input_realdiv: {shape: scalar, description: {zh: 更新方向的范数, en: The norm of the update}}
  input_mul0: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  input_mul1: {description: {zh: 更新方向, en: The direction of the update}}
  input_sub: {description: {zh: 待更新的参数, en: The parameters}}
  greater_y: {shape: scalar, description: {zh: 范数的阈值, en: The threshold of the norms}}
  select_e: {shape: scalar, description: {zh: 未超过阈值时的信任比, en: The trust ratio below the threshold}}
  minimum_y: {shape: scalar, description: {zh: 信任比的上限, en: The greatest trust ratio}}
outputs:
  y: {description: {zh: 更新后的参数, en: The new parameters}}
formula: |
  ratio = where(input_greater1 > greater_y, input_greater_realdiv / input_realdiv, select_e)
  y = input_sub - max(min(ratio, minimum_y), greater_y) * input_mul0 * input_mul1
aclnn: false
