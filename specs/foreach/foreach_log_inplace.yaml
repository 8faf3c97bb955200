# Differs from upstream: The definition declares the updated list as an output too. The API is the same.
op: ForeachLogInplace
summary:
  zh: 对列表中的每个张量逐元素求自然对数，结果原地写回。
  en: Replaces each element of each tensor by its natural logarithm.
category: foreach
dtypes: [float16, bfloat16, float32]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
outputs:
  x: {list: true}
formula: x = log(x)
aclnn: {rename: {x: x}}
