op: FastGeluV2
summary: Approximates GELU with two clipped parabolas.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: |
  # As ops-nn's kernel has it, with the sign taken at -1e-12. Its README gives FastGelu's formula instead.
  tail = 0.1444 * (min(0.7071 * abs(x), 1.769) - 1.769) ** 2
  y = x * where(x < -1e-12, tail, 1 - tail)
