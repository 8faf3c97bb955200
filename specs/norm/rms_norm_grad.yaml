# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
op: RmsNormGrad
summary:
  zh: RmsNorm的反向传播，根据正向保存的`rstd`计算`x`和`gamma`的梯度。
  en: The gradients of RmsNorm for `x` and `gamma`, from the `rstd` that it saved.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {description: {zh: 正向的输入, en: The forward input}}
  rstd:
    shape: reduced
    dtypes: [float32]
    description: {zh: 正向保存的均方根的倒数, en: One over the saved root mean square}
  gamma:
    shape: trailing
    dtypes: [same, float32]
    description: {zh: 缩放系数，其shape决定归一化的轴, en: "The scale, whose shape gives the axes to normalise"}
outputs:
  dx: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
  dgamma: {dtypes: [float32], description: {zh: 缩放系数的梯度, en: The gradient of the scale}}
formula: |
  n = x * rstd
  g = dy * gamma
  dx = (g - n * mean(g * n, axes(gamma))) * rstd
  dgamma = sum_to(dy * n, gamma)
aclnn: {rename: {dx: const aclTensor* dxOut, dgamma: const aclTensor* dgammaOut}}
