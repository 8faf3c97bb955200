# Differs from upstream: No integer dtypes.
op: ForeachBinaryOp
summary:
  zh: 对两个列表的对应张量逐元素做加、减、乘或除。
  en: Adds, subtracts, multiplies or divides the tensors of two lists.
category: foreach
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {list: true, description: {zh: 左操作数, en: The left operands}}
  x2: {list: true, description: {zh: 右操作数, en: The right operands}}
outputs:
  y: {list: true, description: {zh: 各位置的结果, en: The result for each position}}
attrs:
  op_code:
    type: int
    choices: [0, 1, 2, 3]
    description: {zh: 0为加，1为减，2为乘，3为除, en: "0 adds, 1 subtracts, 2 multiplies and 3 divides"}
formula: |
  sum_or_difference = x1 + x2 if op_code == 0 else x1 - x2
  product_or_quotient = x1 * x2 if op_code == 2 else x1 / x2
  y = sum_or_difference if op_code < 2 else product_or_quotient
aclnn: {rename: {y: out}}
