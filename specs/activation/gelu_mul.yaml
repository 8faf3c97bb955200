op: GeluMul
summary: Halves the last axis, and gates the second half with the GELU of the first.
dtypes: [float16, bfloat16, float32]
inputs: [input]
outputs: [output]
attrs:
  approximate: {type: string, default: none, choices: [none, tanh]}
formula: |
  gate, up = split(input, -1)
  inner = sqrt(2 / pi) * (gate + 0.044715 * gate ** 3)
  gelu = 0.5 * gate * (1 + tanh(inner) if approximate == "tanh" else 1 + erf(gate / sqrt(2)))
  output = gelu * up
aclnn: {name: aclnnGeluMul, rename: {approximate: approximateOptional, output: out}}
