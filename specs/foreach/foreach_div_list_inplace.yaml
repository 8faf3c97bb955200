# Differs from upstream: The definition declares the updated list as an output too. The API is the same.
op: ForeachDivListInplace
summary:
  zh: 列表中的每个张量除以另一列表中的对应张量，结果原地写回x1。
  en: Divides each tensor by its partner in a second list, in place in `x1`.
category: foreach
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {list: true, description: {zh: 输入张量列表, en: The tensors}}
  x2: {list: true, description: {zh: 各位置的除数, en: The divisor for each position}}
outputs:
  x1: {list: true}
formula: x1 = x1 / x2
aclnn: {rename: {x1: x1}}
