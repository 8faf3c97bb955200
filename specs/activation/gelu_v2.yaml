# Differs from upstream: The API refuses an `approximate` other than 0 or 1; ops-nn takes it for 0.
# Since the first release: Pass `approximate` as 0 for `"none"`, or 1 for `"tanh"`.
op: GeluV2
summary:
  zh: 高斯误差线性单元（GELU），可选精确形式或tanh近似。
  en: The Gaussian error linear unit, exact or in its tanh approximation.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  approximate:
    type: string
    default: none
    choices: [none, tanh]
    description:
      zh: GELU的算法：none为精确的erf形式，tanh为近似形式
      en: none for the exact form and tanh for the approximation
formula: |
  inner = sqrt(2 / pi) * (x + 0.044715 * x ** 3)
  y = 0.5 * x * (1 + tanh(inner) if approximate == "tanh" else 1 + erf(x / sqrt(2)))
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: gelu_grad_v2, ports: {z: dx}}
aclnn: {name: aclnnGeluV2, rename: {approximate: int64_t approximate}}
