# Differs from upstream: The list of axes has one entry.
# Since the first release: Include `aclnn_logsoftmax.h`.
op: LogSoftmaxV2
summary:
  zh: 沿指定的轴计算Softmax的自然对数。
  en: The logarithm of the softmax along an axis.
dtypes: [float16, bfloat16, float32]
inputs:
  logits: {description: {zh: 未归一化的得分, en: The unnormalised scores}}
outputs:
  logsoftmax: {description: {zh: 对数概率, en: The log probabilities}}
attrs:
  axes: {type: axis, default: -1, list: true, description: {zh: 归一化所沿的轴, en: The axis to normalise along}}
formula: |
  shifted = logits - amax(logits, axes)
  # The maximum's own term, 1, is kept out of the sum, which would round the small terms away.
  ties = sum(where(shifted == 0, 1.0, 0.0), axes) - 1
  others = sum(where(shifted == 0, 0, exp(shifted)), axes)
  logsoftmax = shifted - log1p(ties + others)
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: log_softmax_grad, ports: {grad: dlogsoftmax, x: logsoftmax, y: dlogits, axis: axes}}
aclnn:
  name: aclnnLogSoftmax
  header: aclnn_logsoftmax.h
  rename: {logits: self, axes: dim, logsoftmax: out}
  cast: true
