op: SoftsignGrad
summary: The gradient of Softsign.
dtypes: [float16, bfloat16, float32]
inputs: [gradients, features]
outputs: [output]
formula: output = gradients / (1 + abs(features)) ** 2
