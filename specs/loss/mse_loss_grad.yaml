# Differs from upstream: ops-nn keeps `aclnnMseLossBackward` in `mse_loss_grad_v2/`. In a checkout that has that
#   directory, give the API another `name`, or set `aclnn: false`.
op: MseLossGrad
summary:
  zh: MseLoss的反向传播，计算`predict`的梯度。
  en: The gradient of MseLoss for `predict`.
category: loss
dtypes: [float16, bfloat16, float32]
inputs:
  predict: {shape: broadcast, description: {zh: 预测值, en: The prediction}}
  label: {shape: broadcast, description: {zh: 目标值, en: The target}}
  dout: {shape: broadcast, description: {zh: 损失值的梯度, en: The gradient of the loss}}
outputs:
  y: {description: {zh: 预测值的梯度, en: The gradient of the prediction}}
attrs:
  reduction:
    type: string
    default: mean
    choices: [none, mean, sum]
    description: {zh: 正向的归约方式, en: The forward reduction}
formula: |
  scale = 2 / numel(predict) if reduction == "mean" else 2
  y = (predict - label) * scale * dout
aclnn:
  name: aclnnMseLossBackward
  parameters: [dout, predict, label, reduction, y]
  rename: {dout: gradOutput, predict: self, label: target, reduction: int64_t reduction, y: out}
  cast: true
