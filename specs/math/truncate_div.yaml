# Differs from upstream: An integer divided by 0 gives 0; ops-math gives -1 or 2^32 - 1.
op: TruncateDiv
summary:
  zh: 逐元素相除，商向零取整。整数除以0得0。
  en: Divides `x1` by `x2` and rounds toward zero. An integer divided by 0 gives 0.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int16, int32, int64]
inputs:
  x1: {shape: broadcast, description: {zh: 被除数, en: The dividend}}
  x2: {shape: broadcast, description: {zh: 除数, en: The divisor}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = trunc_divide(x1, x2)
aclnn: false
