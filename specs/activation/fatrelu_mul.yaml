# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: FatreluMul
summary:
  zh: 将最后一维均分为两半，前一半不超过阈值的元素置零后与后一半相乘。
  en: Halves the last axis, and multiplies the halves where the first is above a threshold.
dtypes: [float16, bfloat16, float32]
inputs:
  input: {description: {zh: 待均分的输入, en: The input to halve}}
  threshold: {shape: scalar, description: {zh: 门的阈值, en: The gate's threshold}}
outputs:
  output: {description: {zh: 门控后的结果, en: The gated values}}
formula: |
  gate, up = split(input, -1)
  # A gate equal to the threshold gives 0, as in ops-nn's kernel. Its README keeps it.
  output = where(gate > threshold, gate, 0) * up
aclnn: {name: aclnnFatreluMul, rename: {output: const aclTensor* out}}
prototype: {rename: {input: x, output: y}}
