# Differs from upstream: No 8-bit dtypes.
op: Dot
summary:
  zh: 求两个向量的点积。
  en: The dot product of two vectors.
category: math
dtypes: [float16, bfloat16, float32, int32]
inputs:
  input_x: {description: {zh: 第一个操作数, en: The first operand}}
  input_y: {description: {zh: 第二个操作数, en: The second operand}}
outputs:
  output: {description: {zh: 计算结果, en: The result}}
formula: output = sum(input_x * input_y)
aclnn:
  rename: {input_x: self, input_y: tensor, output: out}
