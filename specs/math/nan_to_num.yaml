# Differs from upstream: The attr `nan` is called `nan_value`.
op: NanToNum
summary:
  zh: 将NaN和正负无穷替换为给定的值。
  en: Replaces NaN and the infinities by given values.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  nan_value: {type: float, description: {zh: 替换NaN的值, en: What replaces a NaN}}
  posinf: {type: float, description: {zh: 替换正无穷的值, en: What replaces positive infinity}}
  neginf: {type: float, description: {zh: 替换负无穷的值, en: What replaces negative infinity}}
formula: y = where(isnan(x), nan_value, where(x == inf, posinf, where(x == -inf, neginf, x)))
aclnn: false
