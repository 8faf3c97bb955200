# Differs from upstream: `y` is int8. ascend_quant_v2 has the 8-bit floats.
op: AscendQuant
summary:
  zh: 按属性给出的系数与偏移将`x`量化为INT8。
  en: Quantises `x` to int8 by a scale and an offset that attrs give.
category: quant
dtypes: [float16, float32]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
outputs:
  y: {dtypes: [int8], description: {zh: 量化的结果, en: The quantised values}}
attrs:
  scale: {type: float, description: {zh: 乘在`x`上的系数, en: The factor of `x`}}
  offset: {type: float, description: {zh: 缩放后加上的偏移, en: What is added after scaling}}
  sqrt_mode: {type: bool, default: false, description: {zh: 是否乘两次`scale`, en: Whether `scale` is applied twice}}
  round_mode:
    type: string
    default: Round
    choices: [Round, Floor, Ceil, Trunc]
    description: {zh: 舍入方式：就近取偶、向下、向上或向零, en: "Rounds to nearest even, down, up or toward zero"}
  dst_type:
    type: int
    default: 2
    choices: [2]
    description: {zh: 输出的数据类型，2表示INT8, en: The output's dtype where 2 is int8}
formula: |
  value = (x * scale * scale if sqrt_mode else x * scale) + offset
  directed = floor(value) if round_mode == "Floor" else ceil(value) if round_mode == "Ceil" else trunc(value)
  y = round(value) if round_mode == "Round" else directed
aclnn: false
