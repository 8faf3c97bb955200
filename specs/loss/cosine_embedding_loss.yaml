# Differs from upstream: No integer dtypes. Both operands have one shape, and a total is 0-d.
op: CosineEmbeddingLoss
summary:
  zh: 按第1轴的余弦相似度，计算成对样本的损失。
  en: The loss of pairs, by their cosine along axis 1.
category: loss
dtypes: [float16, float32]
inputs:
  x1: {description: {zh: 第一个操作数, en: The first operand}}
  x2: {description: {zh: 第二个操作数, en: The second operand}}
  target: {shape: reduced, description: {zh: 标签，取1或-1, en: "The labels, 1 or -1"}}
outputs:
  y: {dtypes: [float32], keepdims: false, description: {zh: 损失值, en: The loss}}
attrs:
  margin:
    type: float
    default: 0.0
    description: {zh: 不相似样本的余弦阈值, en: The cosine above which unlike pairs are penalised}
  reduction:
    type: string
    default: mean
    choices: [none, mean, sum]
    description: {zh: 对各元素损失的归约方式, en: How the losses of the elements are reduced}
formula: |
  cosine = sum(x1 * x2, 1) * rsqrt((sum(x1 * x1, 1) + 1e-12) * (sum(x2 * x2, 1) + 1e-12))
  each = where(target == 1, 1 - cosine, where(target == -1, max(cosine - margin, 0), 0))
  y = each if reduction == "none" else (mean(each) if reduction == "mean" else sum(each))
aclnn: false
