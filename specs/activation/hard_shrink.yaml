op: HardShrink
summary: Zeroes each element whose magnitude is at most lambd.
dtypes: [float16, bfloat16, float32]
inputs: [self]
outputs: [out]
attrs:
  lambd: {type: float, default: 0.5}
formula: out = where(abs(self) <= lambd, 0, self)   # this order lets NaN through
buffers: {depth: 2, max_temps: 2}
aclnn: {name: aclnnHardshrink, scalars: [lambd]}
