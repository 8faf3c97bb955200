# Differs from upstream: The sum is normalised in float32 and `y` is rounded once, as ops-nn does on ascend950. On the
#   910 family it rounds a float16 sum first, and again before it multiplies by `gamma`. In the API, `xOut` may be null
#   beside any `rstdOut`; a null output is still computed, and `gamma` keeps its shape rule. ops-nn also has kernels for
#   other chips, which are lost if you replace it.
op: AddRmsNorm
summary:
  zh: 将两个张量相加后做均方根归一化（RmsNorm），同时输出两者之和。
  en: The sum of two tensors, and its RmsNorm.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {description: {zh: 第一个加数, en: The first addend}}
  x2: {description: {zh: 第二个加数，通常为残差, en: The second addend}}
  gamma:
    shape: trailing
    description: {zh: 缩放系数，其shape决定归一化的轴, en: "The scale, whose shape gives the axes to normalise"}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  rstd: {dtypes: [float32], description: {zh: 每行均方根的倒数，供反向使用, en: One over each row's root mean square}}
  x: {description: {zh: 两个加数之和, en: The sum}}
attrs:
  epsilon:
    type: float
    default: 1e-6
    min: 0
    description: {zh: 加在均方值上的小量，用于避免除零, en: Added to the mean square to avoid a division by zero}
formula: |
  x = x1 + x2
  rstd = rsqrt(mean(x * x, axes(gamma)) + epsilon)
  y = x * rstd * gamma
aclnn: {rename: {y: yOut, rstd: rstdOut, x: xOut}, optional: [rstd, x]}
