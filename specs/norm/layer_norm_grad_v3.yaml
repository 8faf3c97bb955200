op: LayerNormGradV3
summary: The gradients of LayerNorm for x, gamma and beta. One that output_mask turns off is zero.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {}
  x: {}
  rstd: {shape: reduced, dtypes: [float32]}
  mean: {shape: reduced, dtypes: [float32]}
  gamma: {shape: trailing, dtypes: [same, float32]}
outputs:
  pd_x: {}
  pd_gamma: {dtype_of: gamma}
  pd_beta: {dtype_of: gamma}
attrs:
  output_mask: {type: bool, list: true, default: [true, true, true]}
formula: |
  n = (x - mean) * rstd
  g = dy * gamma
  pd_x = (g - mean(g, axes(gamma)) - n * mean(g * n, axes(gamma))) * rstd if output_mask[0] else 0
  pd_gamma = sum_to(dy * n, gamma) if output_mask[1] else 0
  pd_beta = sum_to(dy, gamma) if output_mask[2] else 0
aclnn: {name: aclnnLayerNormGradV3}   # aclnnLayerNormBackward takes the normalised shape, and optional tensors
