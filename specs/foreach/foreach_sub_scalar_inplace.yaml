# Differs from upstream: The definition declares the updated list as an output too. The API is the same.
op: ForeachSubScalarInplace
summary:
  zh: 列表中的每个张量减去同一个标量，结果原地写回x。
  en: Subtracts one scalar from each tensor, in place in `x`.
category: foreach
dtypes: [float16, bfloat16, float32, int32]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
  scalar:
    shape: scalar
    dtype_for: {float16: [float16, float32], bfloat16: float32}
    description: {zh: 减数, en: The subtrahend}
outputs:
  x: {list: true}
formula: x = x - scalar
aclnn: {rename: {x: x}}
