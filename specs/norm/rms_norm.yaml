# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
op: RmsNorm
summary:
  zh: 均方根归一化：将`x`除以其在`gamma`所覆盖各轴上的均方根，再乘以`gamma`。
  en: Divides `x` by its root mean square over the axes of `gamma`, and multiplies it by `gamma`.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待归一化的输入, en: The input to normalise}}
  gamma:
    shape: trailing
    dtypes: [same, float32]
    description: {zh: 缩放系数，其shape决定归一化的轴, en: "The scale, whose shape gives the axes to normalise"}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  rstd: {dtypes: [float32], description: {zh: 每行均方根的倒数，供反向使用, en: One over each row's root mean square}}
attrs:
  epsilon:
    type: float
    default: 1e-6
    min: 0
    description: {zh: 加在均方值上的小量，用于避免除零, en: Added to the mean square to avoid a division by zero}
formula: |
  rstd = rsqrt(mean(x * x, axes(gamma)) + epsilon)
  y = x * rstd * gamma
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: rms_norm_grad
aclnn: {rename: {y: const aclTensor* yOut, rstd: const aclTensor* rstdOut}}
