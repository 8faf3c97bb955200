op: Exp
summary: Raises base to a linear function of each element. A base that is not positive stands for e.
category: math
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  base: {type: float, default: -1.0}
  scale: {type: float, default: 1.0}
  shift: {type: float, default: 0.0}
formula: |
  power = scale * x + shift
  y = exp(power * log(base) if base > 0 else power)
