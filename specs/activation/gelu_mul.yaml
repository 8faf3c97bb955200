# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
# Since the first release: The string is a `char*`: in C++, pass an array and not a literal. A graph uses the names,
#   defaults and header under `prototype`; `opgen run` keeps the spec's.
op: GeluMul
summary:
  zh: 将最后一维均分为两半，用前一半的GELU值对后一半做门控。
  en: Halves the last axis, and gates the second half with the GELU of the first.
dtypes: [float16, bfloat16, float32]
inputs:
  input: {description: {zh: 待均分的输入, en: The input to halve}}
outputs:
  output: {description: {zh: 门控后的结果, en: The gated values}}
attrs:
  approximate:
    type: string
    default: none
    choices: [none, tanh]
    description:
      zh: GELU的算法：none为精确的erf形式，tanh为近似形式
      en: none for the exact form and tanh for the approximation
formula: |
  gate, up = split(input, -1)
  inner = sqrt(2 / pi) * (gate + 0.044715 * gate ** 3)
  gelu = 0.5 * gate * (1 + tanh(inner) if approximate == "tanh" else 1 + erf(gate / sqrt(2)))
  output = gelu * up
aclnn:
  name: aclnnGeluMul
  rename: {approximate: char* approximateOptional, output: const aclTensor* out}
  optional: [approximate]
prototype: {rename: {input: x, output: y}}
