op: Threshold
summary: Gives 1 where an element is above a threshold and 0 elsewhere, as in Caffe.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  threshold: {type: float, default: 0.0}
formula: y = where(x > threshold, 1, 0)
aclnn: false   # ops-nn's aclnnThreshold computes ThresholdV2
