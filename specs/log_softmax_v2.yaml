op: LogSoftmaxV2
summary: The logarithm of the softmax along an axis.
dtypes: [float16, bfloat16, float32]
inputs: [logits]
outputs: [logsoftmax]
attrs:
  axes: {type: axis, default: -1, list: true}
formula: |
  shifted = logits - amax(logits, axes)
  logsoftmax = shifted - log(sum(exp(shifted), axes))
aclnn: {name: aclnnLogSoftmax, rename: {logits: self, axes: dim, logsoftmax: out}}
