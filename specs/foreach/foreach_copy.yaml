# Differs from upstream: No double.
op: ForeachCopy
summary:
  zh: 将列表中的每个张量复制到输出列表的对应位置。
  en: Copies each tensor of a list to the same position of another.
category: foreach
dtypes: [float16, bfloat16, float32, int32, uint32, int16, uint16, int8, uint8, int64, bool]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
outputs:
  y: {list: true, description: {zh: 各位置的结果, en: The result for each position}}
formula: y = x
aclnn: {rename: {y: out}}
