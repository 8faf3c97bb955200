op: Selu
summary: The ELU whose two constants make a network normalise itself.
dtypes: [float16, bfloat16, float32, int8, int32]
inputs: [x]
outputs: [y]
formula: |
  alpha = 1.6732632423543772
  scale = 1.0507009873554805
  y = scale * where(x > 0, x, alpha * (exp(x) - 1))
aclnn: {name: aclnnSelu, rename: {x: self, y: out}, inplace: true}
