# Differs from upstream: The definition declares the updated list as an output too. The API is the same.
op: ForeachZeroInplace
summary:
  zh: 将列表中的每个张量原地置零。
  en: Sets each tensor of a list to zero.
category: foreach
dtypes: [float16, bfloat16, float32, int32, int16]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
outputs:
  x: {list: true}
formula: x = 0
aclnn: {rename: {x: x}}
