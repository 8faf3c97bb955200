# Differs from upstream: A NaN beside a 0 stays NaN, as in PyTorch.
op: Xlog1py
summary:
  zh: 计算`x`乘以1加`y`的对数，`x`为0时结果为0。
  en: Multiplies `x` by the logarithm of 1 plus `y`, and gives 0 where `x` is 0.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  y: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  z: {description: {zh: 计算结果, en: The result}}
formula: z = where(x == 0 and not isnan(y), 0, x * log1p(y))
aclnn:
  rename: {z: const aclTensor* z}
