# Differs from upstream: An output that `output_mask` turns off is not computed, and is filled with 0; ops-nn leaves it
#   unwritten on ascend950, and takes only a full mask on the 910 family. `pd_gamma` and `pd_beta` have the dtype of
#   `gamma`, as in ops-nn's inference; its definition also lists float32 beside a 16-bit `gamma`.
#   `aclnnLayerNormBackward` is not generated: it takes the normalised shape as an array, and fills in a null weight.
op: LayerNormGradV3
summary:
  zh: LayerNorm的反向传播，计算`x`、`gamma`和beta的梯度；被`output_mask`关闭的梯度输出为0。
  en: The gradients of LayerNorm for `x`, `gamma` and beta. One that `output_mask` turns off is zero.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {description: {zh: 正向的输入, en: The forward input}}
  rstd:
    shape: reduced
    dtypes: [float32]
    description: {zh: 正向保存的标准差的倒数, en: One over the saved standard deviation}
  mean: {shape: reduced, dtypes: [float32], description: {zh: 正向保存的均值, en: The saved mean}}
  gamma:
    shape: trailing
    dtypes: [same, float32]
    description: {zh: 缩放系数，其shape决定归一化的轴, en: "The scale, whose shape gives the axes to normalise"}
outputs:
  pd_x: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
  pd_gamma: {dtype_of: gamma, description: {zh: 缩放系数的梯度, en: The gradient of the scale}}
  pd_beta: {dtype_of: gamma, description: {zh: 偏置的梯度, en: The gradient of the shift}}
attrs:
  output_mask:
    type: bool
    list: true
    default: [true, true, true]
    description: {zh: 依次表示是否计算三个梯度, en: Which of the three gradients to compute}
formula: |
  n = (x - mean) * rstd
  g = dy * gamma
  pd_x = (g - mean(g, axes(gamma)) - n * mean(g * n, axes(gamma))) * rstd if output_mask[0] else 0
  pd_gamma = sum_to(dy * n, gamma) if output_mask[1] else 0
  pd_beta = sum_to(dy, gamma) if output_mask[2] else 0
aclnn: {name: aclnnLayerNormGradV3}
