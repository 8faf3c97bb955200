# Differs from upstream: No integer dtypes.
op: ForeachRoundOffNumber
summary:
  zh: 按指定的方式将列表中每个张量的元素舍入为整数值。
  en: Rounds each element of each tensor to a whole number, in the way that `roundMode` names.
category: foreach
dtypes: [float16, bfloat16, float32]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
  roundMode:
    shape: scalar
    dtypes: [int8]
    description: {zh: 2向下，3向上，4四舍五入，5向零，6取奇，其余为四舍六入五成双, en: "2 rounds down, 3 up, 4 half away from 0, 5 toward 0 and 6 to odd; any other, half to even"}
outputs:
  y: {list: true, description: {zh: 各位置的结果, en: The result for each position}}
formula: |
  whole = trunc(x)
  outward = ceil(x) if x > 0 else floor(x)
  away = outward if abs(x - whole) >= 0.5 else whole
  odd = outward if trunc(whole * 0.5) == whole * 0.5 else whole
  directed = floor(x) if roundMode == 2 else (ceil(x) if roundMode == 3 else whole)
  nearest = away if roundMode == 4 else (odd if roundMode == 6 else round(x))
  y = directed if roundMode == 2 or roundMode == 3 or roundMode == 5 else nearest
aclnn: {rename: {y: out}}
