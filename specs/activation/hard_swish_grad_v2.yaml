op: HardSwishGradV2
summary: The gradient of HardSwish, with the straight parts' slopes at -3 and 3.
dtypes: [float16, bfloat16, float32]
inputs: [gradOutput, self]
outputs: [out]
formula: out = where(self <= -3, 0, gradOutput * where(self < 3, self / 3 + 0.5, 1))
aclnn: {name: aclnnHardswishBackwardV2}
