# Differs from upstream: A `target` of 0 adds 0, as in PyTorch.
op: KLDivV2
summary:
  zh: 计算KL散度。
  en: The Kullback-Leibler divergence.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 对数概率, en: The log-probabilities}}
  target: {description: {zh: 目标分布, en: The target distribution}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  reduction:
    type: string
    default: mean
    choices: [none, mean, sum, batchmean]
    description: {zh: 对各元素损失的归约方式, en: How the losses of the elements are reduced}
  log_target:
    type: bool
    default: false
    description: {zh: "`target`是否为对数概率", en: Whether `target` holds log-probabilities}
formula: |
  loss = exp(target) * (target - x) if log_target else torch.xlogy(target, target) - target * x
  count = size() if reduction == "mean" else (size(0) if reduction == "batchmean" else 1)
  y = loss if reduction == "none" else sum(loss) / count
aclnn:
  name: aclnnKlDiv
  rename: {x: self, reduction: int64_t reduction, log_target: logTarget, y: out}
  cast: true
