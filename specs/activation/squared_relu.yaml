# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: SquaredRelu
summary:
  zh: 逐元素计算ReLU的平方。
  en: The square of a ReLU.
dtypes: [float16, bfloat16, float32]
inputs:
  input: {description: {zh: 输入张量, en: The input}}
outputs:
  output: {description: {zh: 激活后的结果, en: The activated values}}
formula: output = max(input, 0) ** 2
aclnn: {name: aclnnSquaredRelu, rename: {output: const aclTensor* out}}
prototype: {rename: {input: x, output: y}}
