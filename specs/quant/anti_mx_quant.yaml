# Differs from upstream: No 4-bit floats. `mxscale` is shaped as in dynamic_mx_quant, without pairs. There is no API.
op: AntiMxQuant
summary:
  zh: MX量化的逆运算：每32个元素乘上它们共用的系数。
  en: Undoes MX quantisation, multiplying each block of 32 by its scale.
category: quant
socs: [ascend950]
dtypes: [float8_e4m3fn, float8_e5m2]
inputs:
  x: {description: {zh: 量化后的值, en: The quantised values}}
  mxscale:
    shape: reduced
    axis: "blocks(axis, 32)"
    dtypes: [float8_e8m0]
    description: {zh: 每块的量化系数, en: The scale of each block}
outputs:
  y: {dtype_of: dst_type, description: {zh: 还原后的值, en: The restored values}}
attrs:
  axis: {type: axis, default: -1, description: {zh: 分块所沿的轴, en: The axis that is cut into blocks}}
  dst_type:
    type: dtype
    default: bfloat16
    choices: [float16, bfloat16, float32]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
formula: |
  y = x * mxscale
aclnn: false
