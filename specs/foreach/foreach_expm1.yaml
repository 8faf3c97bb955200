# Differs from upstream: No integer dtypes.
op: ForeachExpm1
summary:
  zh: 对列表中的每个张量逐元素求自然指数再减1，在0附近保持精度。
  en: Gives the exponential of each element of each tensor less 1, accurately near 0.
category: foreach
dtypes: [float16, bfloat16, float32]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
outputs:
  y: {list: true, description: {zh: 各位置的结果, en: The result for each position}}
formula: y = expm1(x)
aclnn: {rename: {y: out}}
