# Differs from upstream: No hifloat8, and blocks have any size. Only the prototype gives `dst_type` its default, which
#   the 910 family lacks. An infinity or a NaN reaches its block's scale, as in the README; upstream's test reference
#   leaves them out. `aclnnDynamicBlockQuantV2` is not generated.
op: DynamicBlockQuant
summary:
  zh: 将最后两维分块，每块按其最大绝对值做对称量化。
  en: Quantises each block of the last two axes by its own largest magnitude.
category: quant
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  scale: {dtypes: [float32], description: {zh: 每块的量化系数, en: The scale of each block}}
attrs:
  min_scale:
    type: float
    default: 0.0
    min: 0
    description: {zh: 不为0时，量化系数不超过它的倒数, en: "Unless it is 0, no scale exceeds its reciprocal"}
  round_mode:
    type: string
    default: rint
    choices: [rint]
    description: {zh: 舍入方式，rint为就近取偶, en: How to round; rint is to nearest even}
  dst_type:
    type: dtype
    choices: [int8, float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  row_block_size: {type: int, default: 1, min: 1, description: {zh: 每块的行数, en: The rows of a block}}
  col_block_size: {type: int, default: 128, min: 1, description: {zh: 每块的列数, en: The columns of a block}}
  dst_type_max:
    type: float
    default: 0.0
    choices: [0.0]
    description: {zh: 量化值的上限，0表示数据类型的最大值, en: The greatest quantised value; 0 for that of the dtype}
formula: |
  peak = amax(abs(x), (blocks(-2, row_block_size), blocks(-1, col_block_size)))
  scale = min(peak / max_of(y), 1 / min_scale if min_scale > 0 else inf)
  value = x / where(scale == 0, 1, scale)
  y = round(value) if dst_type == torch.int8 else value
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
prototype: {attrs: {dst_type: {type: dtype, default: float8_e5m2}}}
aclnn:
  parameters: [x, min_scale, round_mode, dst_type, row_block_size, col_block_size, y, scale]
  rename: {round_mode: char* roundModeOptional, y: const aclTensor* yOut, scale: const aclTensor* scaleOut}
  optional: [round_mode]
