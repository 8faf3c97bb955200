# Differs from upstream: In the API, `values` has one element or the shape of `input`; ops-nn broadcasts the two. ops-nn
#   also has kernels for other chips, which are lost if you replace it.
op: Heaviside
summary:
  zh: 单位阶跃函数，零点处的取值由第二个输入给出。
  en: The unit step, which takes its value at zero from a second input.
dtypes: [float16, bfloat16, float32]
inputs:
  input: {description: {zh: 输入张量, en: The input}}
  values: {shape: scalar_or_same, description: {zh: 输入为零时的取值, en: The result where the input is zero}}
outputs:
  output: {description: {zh: 阶跃函数的值, en: The step}}
formula: output = where(input == 0, values, where(input > 0, 1, 0))
aclnn: {name: aclnnHeaviside, rename: {output: out}}
