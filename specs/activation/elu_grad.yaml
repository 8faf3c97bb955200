op: EluGrad
summary: The gradient of an ELU with an alpha of 1, from its output.
dtypes: [float16, bfloat16, float32]
inputs: [grads, activations]
outputs: [y]
formula: y = where(activations < 0, grads * (activations + 1), grads)
