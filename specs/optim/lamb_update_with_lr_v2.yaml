# Differs from upstream: Hyperparameters and norms have one element.
op: LambUpdateWithLrV2
summary:
  zh: 按LAMB的信任比更新参数。
  en: Updates the parameters by LAMB's trust ratio.
category: optim
dtypes: [float16, float32]
inputs:
  x1: {shape: scalar, description: {zh: 参数的范数, en: The norm of the parameters}}
  x2: {shape: scalar, description: {zh: 更新方向的范数, en: The norm of the update}}
  x3: {shape: scalar, description: {zh: 学习率, en: The learning rate}}
  x4: {description: {zh: 更新方向, en: The direction of the update}}
  x5: {description: {zh: 待更新的参数, en: The parameters}}
  greater_y: {shape: scalar, description: {zh: 范数的阈值, en: The threshold of the norms}}
  select_e: {shape: scalar, description: {zh: 未超过阈值时的信任比, en: The trust ratio below the threshold}}
outputs:
  y: {description: {zh: 更新后的参数, en: The new parameters}}
formula: |
  ratio = where(x1 > greater_y and x2 > greater_y, x1 / x2, select_e)
  y = x5 - x3 * ratio * x4
aclnn: false
