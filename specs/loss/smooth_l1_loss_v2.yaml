# Differs from upstream: `aclnnSmoothL1Loss` is not generated.
op: SmoothL1LossV2
summary:
  zh: 计算平滑L1损失并归约。
  en: The smooth L1 loss, reduced.
category: loss
dtypes: [float16, bfloat16, float32]
inputs:
  predict: {description: {zh: 预测值, en: The prediction}}
  label: {description: {zh: 目标值, en: The target}}
outputs:
  y: {description: {zh: 损失值, en: The loss}}
attrs:
  sigma:
    type: float
    default: 1.0
    min: 0
    description: {zh: 二次段与线性段的分界, en: Where the square gives way to a line}
  reduction:
    type: string
    default: mean
    choices: [none, mean, sum]
    description: {zh: 对各元素损失的归约方式, en: How the losses of the elements are reduced}
formula: |
  gap = abs(predict - label)
  each = where(gap < sigma, 0.5 * gap * gap / sigma, gap - 0.5 * sigma)
  y = each if reduction == "none" else (mean(each) if reduction == "mean" else sum(each))
aclnn: false
