op: Softsign
summary: Divides each element by its magnitude plus one.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = x / round_io(abs(x) + 1)   # TensorFlow rounds the denominator
