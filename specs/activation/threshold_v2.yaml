op: ThresholdV2
summary:
  zh: 将不超过阈值的元素替换为`value`，未传入`value`时替换为0。
  en: Replaces each element that is at most a threshold with a value, or with zero.
dtypes: [float16, bfloat16, float32, int8, uint8, int16, int32, int64]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  threshold: {shape: scalar, description: {zh: 阈值, en: The value to exceed}}
  value: {shape: scalar, optional: true, description: {zh: 用于替换的值, en: The replacement}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
formula: y = where(x <= threshold, value if present(value) else 0, x)   # this order lets NaN through
