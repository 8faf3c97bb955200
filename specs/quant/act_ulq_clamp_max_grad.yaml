op: ActULQClampMaxGrad
name: act_ulq_clamp_max_grad
summary:
  zh: ActsULQ对量化上界的梯度。
  en: The gradient of the high end of ActsULQ's range.
category: quant
dtypes: [float16, float32]
inputs:
  y_grad: {description: {zh: 量化结果的梯度, en: The gradient of the quantised values}}
  clamp_max_mask:
    dtypes: [same, bool]
    description: {zh: 上界的掩码，按绝对值计入, en: The mask of the high end; its magnitude counts}
  x_clamped_loss: {description: {zh: ActsULQ输出的舍入误差, en: The rounding error that ActsULQ gave}}
outputs:
  clamp_max_grad: {description: {zh: 上界的梯度, en: The gradient of the high end}}
formula: |
  clamp_max_grad = sum(y_grad * (x_clamped_loss + abs(clamp_max_mask)))
aclnn: false
