# Differs from upstream: In the API, `self` and `target` have one shape; ops-nn broadcasts them.
op: MseLoss
summary:
  zh: 计算`predict`与`label`之差的平方，可逐元素输出，也可对所有元素取均值或求和。
  en: The squared difference of `predict` and `label`, for each element, or its mean or sum over all of them.
category: loss
dtypes: [float16, bfloat16, float32]
inputs:
  predict: {description: {zh: 预测值, en: The prediction}}
  label: {description: {zh: 目标值, en: The target}}
outputs:
  y: {description: {zh: 损失值, en: The loss}}
attrs:
  reduction:
    type: string
    default: mean
    choices: [none, mean, sum]
    description:
      zh: 归约方式：none不归约，mean取均值，sum求和
      en: none to keep each element or else their mean or sum
formula: |
  loss = (predict - label) ** 2
  y = loss if reduction == "none" else (mean(loss) if reduction == "mean" else sum(loss))
aclnn:
  name: aclnnMseLoss
  rename: {predict: self, label: target, reduction: int64_t reduction, y: out}
  promote: [float16, bfloat16, float32]
