op: SoftmaxCrossEntropyWithLogits
summary: The cross entropy between labels and the softmax of features along the last axis, and its gradient.
dtypes: [float16, bfloat16, float32]
inputs: [features, labels]
outputs:
  loss: {keepdims: false}
  backprop: {}
formula: |
  shifted = features - amax(features, -1)
  total = sum(exp(shifted), -1)
  loss = sum(labels * (log(total) - shifted), -1)
  backprop = exp(shifted) / total - labels
aclnn: {name: aclnnSoftmaxCrossEntropyWithLogits}
