op: BlockQuant
dtypes: [float16, bfloat16]
inputs: [x]
outputs: {y: {dtypes: [int8]}, scale: {dtypes: [float32]}}
attrs: {block: {type: int, default: 32}}
formula: |
  scale = amax(abs(x), blocks(-1, block)) / 127
  y = round(x / scale)
