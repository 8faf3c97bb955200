# Differs from upstream: An integer divided by 0 gives 0.
op: TruncateMod
summary:
  zh: 逐元素求商向零取整后的余数。整数除以0得0。
  en: What is left of `x1` after a division by `x2` that rounds toward zero. An integer divided by 0 gives 0.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 被除数, en: The dividend}}
  x2: {shape: broadcast, description: {zh: 除数, en: The divisor}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = fmod(x1, x2)
aclnn: false
