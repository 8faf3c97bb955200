# Differs from upstream: No hifloat8. `input_scale` and `input_offset` have the dtype of `x`, as on the 910 family,
#   and any shape that broadcasts. Static mode also runs without `input_scale`.
op: GeluQuant
summary:
  zh: 对`x`做GELU，再按行动态量化或按给定的系数量化。
  en: GELU, quantised by a scale for each row or by given ones.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  input_scale:
    shape: broadcast
    optional: true
    description: {zh: 量化前乘在每一列上的系数, en: A factor for each column}
  input_offset:
    shape: broadcast
    optional: true
    description: {zh: 静态量化时每一列的偏移, en: An offset for each column in static mode}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  out_scale:
    dtypes: [float32]
    keepdims: false
    description: {zh: 每行的量化系数，静态量化时为0, en: The scale of each row; 0 in static mode}
attrs:
  approximate:
    type: string
    default: none
    choices: [none, tanh]
    description:
      zh: GELU的算法：none为精确的erf形式，tanh为近似形式
      en: none for the exact form and tanh for the approximation
  quant_mode:
    type: string
    default: dynamic
    choices: [dynamic, static]
    description:
      zh: dynamic由每行的数据得出量化系数，static只用给定的系数
      en: dynamic finds a scale for each row, and static uses only what is given
  dst_type:
    type: dtype
    default: int8
    choices: [int8, float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  round_mode:
    type: string
    default: rint
    choices: [rint]
    description: {zh: 舍入方式，rint为就近取偶, en: How to round; rint is to nearest even}
formula: |
  activated = gelu(x, approximate=approximate)
  scaled = activated * input_scale if present(input_scale) else activated
  out_scale = amax(abs(scaled), -1) / max_of(y) if quant_mode == "dynamic" else 0
  shifted = scaled + input_offset if present(input_offset) else scaled
  value = scaled / where(out_scale == 0, 1, out_scale) if quant_mode == "dynamic" else shifted
  y = round(value) if dst_type == torch.int8 else value
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
aclnn:
  parameters: [x, input_scale, input_offset, approximate, quant_mode, round_mode, dst_type, y, out_scale]
  rename: {x: self, y: const aclTensor* y, out_scale: const aclTensor* outScaleOptional}
  optional: [out_scale]
