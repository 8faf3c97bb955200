# Differs from upstream: The inputs have one shape, of any rank, with the classes on the last axis. ops-nn takes ranks 2
#   and 4, and broadcasts.
# Since the first release: `labels` is an `aclTensor*`.
op: SoftmaxCrossEntropyWithLogits
summary:
  zh: 沿最后一维计算`features`的Softmax与`labels`之间的交叉熵，同时给出其梯度。
  en: The cross entropy between `labels` and the softmax of `features` along the last axis, and its gradient.
dtypes: [float16, bfloat16, float32]
inputs:
  features: {description: {zh: 各类别未归一化的得分, en: The unnormalised score of each class}}
  labels: {description: {zh: 各类别的目标概率, en: The target probability of each class}}
outputs:
  loss: {keepdims: false, description: {zh: 每个样本的交叉熵, en: The cross entropy of each sample}}
  backprop: {description: {zh: 交叉熵对`features`的梯度, en: The gradient of `features`}}
formula: |
  shifted = features - amax(features, -1)
  total = sum(exp(shifted), -1)
  loss = sum(labels * (log(total) - shifted), -1)
  backprop = exp(shifted) / total - labels
aclnn: {name: aclnnSoftmaxCrossEntropyWithLogits, rename: {labels: aclTensor* labels}}
