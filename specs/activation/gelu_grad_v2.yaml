# Since the first release: The string is a `char*`: in C++, pass an array and not a literal.
op: GeluGradV2
summary:
  zh: GeluV2的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of GeluV2, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  z: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  approximate:
    type: string
    default: none
    choices: [none, tanh]
    description:
      zh: GELU的算法：none为精确的erf形式，tanh为近似形式
      en: none for the exact form and tanh for the approximation
formula: |
  erf_slope = 0.5 * (1 + erf(x / sqrt(2))) + x * exp(-0.5 * x ** 2) / sqrt(2 * pi)
  cdf = 0.5 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3)))
  bump = 2 * sqrt(2 / pi) * cdf * (1 - cdf) * x
  tanh_slope = cdf + bump + 3 * 0.044715 * bump * x * x   # bump is 0 long before x * x would overflow
  z = dy * (tanh_slope if approximate == "tanh" else erf_slope)
aclnn:
  name: aclnnGeluBackwardV2
  rename: {dy: gradOutput, x: self, z: gradInput, approximate: char* approximate}
  promote: true
