# Differs from upstream: No integer dtypes.
op: Trunc
summary:
  zh: 逐元素向零取整。
  en: Rounds each element toward zero.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  input_x: {description: {zh: 输入张量, en: The input}}
outputs:
  output_y: {description: {zh: 计算结果, en: The result}}
formula: output_y = trunc(input_x)
aclnn:
  rename: {input_x: self, output_y: out}
  inplace: true
