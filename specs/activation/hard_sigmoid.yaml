op: HardSigmoid
summary: A straight line, clamped to [0, 1].
dtypes: [float16, bfloat16, float32, int32]
inputs: [input_x]
outputs: [output_y]
attrs:
  alpha: {type: float, default: 0.16666667}
  beta: {type: float, default: 0.5}
formula: output_y = clip(alpha * input_x + beta, 0, 1)
aclnn:
  name: aclnnHardsigmoid
  parameters: [input_x, output_y]
  rename: {input_x: self, output_y: out}
  inplace: true
