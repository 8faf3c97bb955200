# Differs from upstream: A gradient that is turned off is filled with 0, where ops-nn leaves it unwritten. The API's
#   `dataFormatOptional` must not be null.
op: GroupNormSwishGrad
summary:
  zh: GroupNormSwish的反向传播，计算`x`、`gamma`和`beta`的梯度；被关闭的梯度输出为0。
  en: The gradients of GroupNormSwish for `x`, `gamma` and `beta`. One that is turned off is zero.
category: norm
dtypes: [float32, float16, bfloat16]
inputs:
  dy: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  mean:
    shape: reduced
    axis: groups(1, num_groups)
    description: {zh: 正向保存的每组均值, en: Each group's saved mean}
  rstd:
    shape: reduced
    axis: groups(1, num_groups)
    description: {zh: 正向保存的每组标准差的倒数, en: One over each group's saved standard deviation}
  x: {description: {zh: 正向的输入, en: The forward input}}
  gamma:
    shape: vector
    axis: 1
    description: {zh: 每个通道的缩放系数, en: Each channel's scale}
  beta:
    shape: vector
    axis: 1
    description: {zh: 每个通道的偏置, en: Each channel's shift}
outputs:
  dx: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
  dgamma: {description: {zh: 缩放系数的梯度, en: The gradient of the scale}}
  dbeta: {description: {zh: 偏置的梯度, en: The gradient of the shift}}
attrs:
  num_groups: {type: int, min: 1, description: {zh: 组数, en: The number of groups}}
  data_format:
    type: string
    default: NCHW
    choices: [NCHW]
    description: {zh: 数据排布，通道位于第1轴, en: "The layout, in which the channels are axis 1"}
  swish_scale: {type: float, default: 1.0, description: {zh: Swish中sigmoid的输入系数, en: The factor inside the sigmoid}}
  dgamma_is_require: {type: bool, default: true, description: {zh: 是否计算`dgamma`, en: Whether to compute `dgamma`}}
  dbeta_is_require: {type: bool, default: true, description: {zh: 是否计算`dbeta`, en: Whether to compute `dbeta`}}
formula: |
  n = (x - mean) * rstd
  z = swish_scale * (n * gamma + beta)
  s = sigmoid(z)
  d = dy * s * (1 + z * (1 - s))
  g = d * gamma
  dx = (g - mean(g, groups(1, num_groups)) - n * mean(g * n, groups(1, num_groups))) * rstd
  dgamma = sum_to(d * n, gamma) if dgamma_is_require else 0
  dbeta = sum_to(d, beta) if dbeta_is_require else 0
aclnn:
  rename:
    data_format: char* dataFormatOptional
    dx: const aclTensor* dxOut
    dgamma: const aclTensor* dgammaOut
    dbeta: const aclTensor* dbetaOut
