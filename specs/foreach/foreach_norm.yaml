# Differs from upstream: Any order works, as in PyTorch; ops-nn gives the 2-norm for all but 1 and, on ascend950, +inf.
op: ForeachNorm
summary:
  zh: 求列表中每个张量全部元素的p范数。
  en: Gives the p-norm of all the elements of each tensor.
category: foreach
dtypes: [float16, bfloat16, float32]
inputs:
  x: {list: true, description: {zh: 输入张量列表, en: The tensors}}
  scalar:
    shape: scalar
    dtypes: [float32, int64]
    description: {zh: 范数的阶p，可以为0、负数或无穷, en: "The order p, which may be 0, negative or infinite"}
outputs:
  y: {list: true, description: {zh: 各位置的结果, en: The result for each position}}
formula: |
  magnitude = abs(x)
  total = sum(magnitude != 0 if scalar == 0 else exp(scalar * log(magnitude)))
  finite = total if scalar == 0 else exp(log(total) / scalar)
  extreme = max(amax(magnitude), 0) if scalar > 0 else amin(magnitude)
  other = extreme if isinf(scalar) else finite
  y = sqrt(sum(x * x)) if scalar == 2 else sum(magnitude) if scalar == 1 else other
aclnn: {rename: {y: out}, scalars: [scalar]}
