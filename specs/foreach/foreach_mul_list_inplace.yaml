# Differs from upstream: The definition declares the updated list as an output too. The API is the same.
op: ForeachMulListInplace
summary:
  zh: 列表中的每个张量乘以另一列表中的对应张量，结果原地写回x1。
  en: Multiplies each tensor by its partner in a second list, in place in `x1`.
category: foreach
dtypes: [float16, bfloat16, float32, int32]
inputs:
  x1: {list: true, description: {zh: 输入张量列表, en: The tensors}}
  x2: {list: true, description: {zh: 各位置的乘数, en: The factor for each position}}
outputs:
  x1: {list: true}
formula: x1 = x1 * x2
aclnn: {rename: {x1: x1}}
