# Differs from upstream: A mean or a sum is 0-d, not [1]. `zloss` and `lse_for_zloss` have a value for each row, by the
#   formulas of ops-nn's README; ops-nn does not write them. `log_prob` takes a third pass, so rows that do not stay in
#   UB are read three times.
op: CrossEntropyLoss
summary:
  zh: 按类别下标计算交叉熵损失，并给出反向传播所需的对数概率。
  en: The cross entropy of logits and class indices, with the log probabilities that its gradient needs.
category: loss
dtypes: [float16, bfloat16, float32]
inputs:
  input: {description: {zh: 未归一化的得分，类别在第1轴, en: The logits with their classes along axis 1}}
  target: {shape: reduced, axis: 1, dtypes: [int64, int32], description: {zh: 每行的类别, en: The class of each row}}
  weight:
    shape: vector
    axis: 1
    dtypes: [float32]
    optional: true
    description: {zh: 每个类别的权重, en: The weight of each class}
outputs:
  loss: {keepdims: false, description: {zh: 损失值, en: The loss}}
  log_prob: {description: {zh: 每个类别的对数概率, en: The log probability of each class}}
  zloss: {keepdims: false, description: {zh: 每行的辅助损失, en: The auxiliary loss of each row}}
  lse_for_zloss: {keepdims: false, description: {zh: 每行指数和的对数, en: The log of each row's summed exponentials}}
attrs:
  reduction:
    type: string
    default: mean
    choices: [none, mean, sum]
    description:
      zh: 归约方式：none不归约，mean按权重取均值，sum求和
      en: none to keep each row or else their weighted mean or sum
  ignore_index: {type: int, default: -100, description: {zh: 不计入损失的类别, en: The class whose rows do not count}}
  label_smoothing:
    type: float
    default: 0.0
    min: 0
    max: 1
    description: {zh: 均分给所有类别的目标概率, en: The share of the target that is spread over all classes}
  lse_square_scale_for_zloss: {type: float, default: 0.0, description: {zh: 辅助损失的系数, en: The factor of the auxiliary loss}}
  return_zloss: {type: bool, default: false, description: {zh: 不影响结果, en: It has no effect}}
formula: |
  peak = amax(input, 1)
  log_total = log(sum(exp(input - peak), 1))
  log_prob = input - peak - log_total
  lse_for_zloss = peak + log_total
  zloss = lse_square_scale_for_zloss * lse_for_zloss ** 2
  w = take(weight, target, 1) if present(weight) else 1.0
  hard = w * (log_total + (peak - take(input, target, 1)))
  scale = expand_as(weight if present(weight) else 1.0, input)
  even = log_total * mean(scale, 1) + mean(scale * (peak - input), 1)
  row = hard if label_smoothing == 0 else (1 - label_smoothing) * hard + label_smoothing * even
  row = where(target == ignore_index, 0, row)
  total_weight = sum(where(target == ignore_index, 0, w))
  loss = row if reduction == "none" else (sum(row) / total_weight if reduction == "mean" else sum(row))
aclnn: auto
