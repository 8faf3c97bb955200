op: GeluV2
summary: The Gaussian error linear unit, exact or in its tanh approximation.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  approximate: {type: string, default: none, choices: [none, tanh]}
formula: |
  inner = sqrt(2 / pi) * (x + 0.044715 * x ** 3)
  y = 0.5 * x * (1 + tanh(inner) if approximate == "tanh" else 1 + erf(x / sqrt(2)))
aclnn: {name: aclnnGeluV2}
