# Differs from upstream: Both operands have one shape, and a total is 0-d.
op: TensorEqual
summary:
  zh: 判断两个同形状张量的所有元素是否相等。
  en: Whether two tensors of one shape are equal in every element.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int32, int64, int16, uint16, uint32, bool]
inputs:
  input_x: {description: {zh: 第一个操作数, en: The first operand}}
  input_y: {description: {zh: 第二个操作数, en: The second operand}}
outputs:
  output_z: {dtypes: [bool], description: {zh: 两个张量是否相等, en: Whether the tensors are equal}}
formula: output_z = amin(input_x == input_y)
aclnn: false
