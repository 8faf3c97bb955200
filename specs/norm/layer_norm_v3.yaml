op: LayerNormV3
summary: Gives x a mean of 0 and a variance of 1 over the axes from begin_norm_axis on, then scales and shifts it.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {}
  gamma: {shape: trailing, dtypes: [same, float32]}
  beta: {shape: trailing, dtype_of: gamma}
outputs:
  y: {}
  mean: {dtype_of: gamma}
  rstd: {dtype_of: gamma}
attrs:
  begin_norm_axis: {type: axis, default: 0}
  begin_params_axis: {type: int, default: 0}   # unused: the ranks of gamma and beta say where they begin
  epsilon: {type: float, default: 1e-5}
formula: |
  mean = mean(x, axes_from(begin_norm_axis))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, axes_from(begin_norm_axis)) + epsilon)
  y = centred * rstd * gamma + beta
aclnn: {name: aclnnLayerNormV3}   # aclnnLayerNorm takes the normalised shape, and optional tensors
