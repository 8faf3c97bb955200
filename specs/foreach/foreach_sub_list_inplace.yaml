# Differs from upstream: The definition declares the updated list as an output too. The API is the same.
op: ForeachSubListInplace
summary:
  zh: 列表中的每个张量减去另一列表中对应张量的alpha倍，结果原地写回x1。
  en: Subtracts `alpha` times its partner in a second list from each tensor, in place in `x1`.
category: foreach
dtypes: [float16, bfloat16, float32, int32]
inputs:
  x1: {list: true, description: {zh: 输入张量列表, en: The tensors}}
  x2: {list: true, description: {zh: 各位置的减数, en: The subtrahend for each position}}
  alpha:
    shape: scalar
    dtype_for: {bfloat16: float32}
    description: {zh: "`x2`的系数", en: The factor of `x2`}
outputs:
  x1: {list: true}
formula: x1 = x1 - alpha * x2
aclnn: {rename: {x1: x1}}
