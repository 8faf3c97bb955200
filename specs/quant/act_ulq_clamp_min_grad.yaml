op: ActULQClampMinGrad
name: act_ulq_clamp_min_grad
summary:
  zh: ActsULQ对量化下界的梯度。
  en: The gradient of the low end of ActsULQ's range.
category: quant
dtypes: [float16, float32]
inputs:
  y_grad: {description: {zh: 量化结果的梯度, en: The gradient of the quantised values}}
  clamp_min_mask:
    dtypes: [same, bool]
    description: {zh: 不低于下界处为1，其余为0, en: 1 where the input is not below the range}
  x_clamped_loss: {description: {zh: ActsULQ输出的舍入误差, en: The rounding error that ActsULQ gave}}
outputs:
  clamp_min_grad: {description: {zh: 下界的梯度, en: The gradient of the low end}}
formula: |
  clamp_min_grad = sum(y_grad * (1 - clamp_min_mask - x_clamped_loss))
aclnn: false
