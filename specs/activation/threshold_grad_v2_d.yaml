op: ThresholdGradV2D
summary: The gradient of ThresholdV2, with the threshold as an attr.
dtypes: [float16, bfloat16, float32, int8, uint8, int32]
inputs:
  gradOutput: {shape: broadcast}
  self: {shape: broadcast}
outputs: [out]
attrs:
  threshold: {type: float, default: 1.0}
formula: out = where(self <= threshold, 0, gradOutput)   # a NaN input lets the gradient through
aclnn: {name: aclnnThresholdBackward, scalars: [threshold]}
