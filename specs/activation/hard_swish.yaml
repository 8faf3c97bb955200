op: HardSwish
summary: Multiplies each element by its hard sigmoid.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = x * (clip(x + 3, 0, 6) / 6)   # dividing first keeps a large x from overflowing
aclnn: {name: aclnnHardswish, rename: {x: self, y: out}, inplace: true}
