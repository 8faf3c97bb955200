op: ActsULQInputGrad
name: acts_ulq_input_grad
summary:
  zh: ActsULQ对输入的梯度：只在量化范围之内透传。
  en: The gradient of ActsULQ's input, which passes only within the range.
category: quant
dtypes: [float16, float32]
inputs:
  y_grad: {description: {zh: 量化结果的梯度, en: The gradient of the quantised values}}
  clamp_min_mask:
    dtypes: [same, bool]
    description: {zh: 不低于下界处为1，其余为0, en: 1 where the input is not below the range}
  clamp_max_mask:
    dtype_of: clamp_min_mask
    description: {zh: 不高于上界处为1，其余为0, en: 1 where the input is not above the range}
outputs:
  x_grad: {description: {zh: 输入的梯度, en: The gradient of the input}}
formula: |
  x_grad = y_grad * clamp_min_mask * clamp_max_mask
aclnn: false
