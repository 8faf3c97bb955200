op: Softshrink
summary: Moves each element toward zero by lambd, and stops at zero.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  lambd: {type: float, default: 0.5, min: 0}
formula: y = x - clip(x, -lambd, lambd)   # NaN stays NaN, as in PyTorch; ops-nn's kernel gives 0
aclnn: {name: aclnnSoftshrink, rename: {x: self, y: out}, scalars: [lambd]}
