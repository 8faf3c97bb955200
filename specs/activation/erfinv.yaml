# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: Erfinv
summary:
  zh: 逐元素计算误差函数的反函数。
  en: The inverse of the error function.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量，定义域为-1到1, en: The input from -1 to 1}}
outputs:
  y: {description: {zh: 反误差函数的值, en: The inverse error function}}
formula: y = erfinv(x)
aclnn:
  name: aclnnErfinv
  rename: {x: self, y: out}
  inplace: const aclTensor* selfRef
  promote: [int8, uint8, int16, int32, int64, bool]
prototype: {rename: {x: input_x, y: output_y}}
