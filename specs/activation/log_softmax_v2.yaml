op: LogSoftmaxV2
summary: The logarithm of the softmax along an axis.
dtypes: [float16, bfloat16, float32]
inputs: [logits]
outputs: [logsoftmax]
attrs:
  axes: {type: axis, default: -1, list: true}
formula: |
  shifted = logits - amax(logits, axes)
  # The maximum's own term, 1, is kept out of the sum, which would round the small terms away.
  ties = sum(where(shifted == 0, 1.0, 0.0), axes) - 1
  others = sum(where(shifted == 0, 0, exp(shifted)), axes)
  logsoftmax = shifted - log1p(ties + others)
aclnn: {name: aclnnLogSoftmax, rename: {logits: self, axes: dim, logsoftmax: out}}
