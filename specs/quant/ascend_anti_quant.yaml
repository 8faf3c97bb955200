# Differs from upstream: No hifloat8.
op: AscendAntiQuant
summary:
  zh: 按属性给出的偏移与系数反量化`x`。
  en: Dequantises `x` by an offset and a scale that attrs give.
category: quant
dtypes: [int8, float8_e4m3fn, float8_e5m2]
inputs:
  x: {description: {zh: 量化后的值, en: The quantised values}}
outputs:
  y: {dtype_of: dtype, description: {zh: 还原后的值, en: The restored values}}
attrs:
  scale: {type: float, description: {zh: 最后乘上的系数, en: The factor that is applied last}}
  offset: {type: float, description: {zh: 加在`x`上的偏移, en: What is added to `x`}}
  dtype:
    type: dtype
    default: float32
    choices: [float16, float32]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  sqrt_mode: {type: bool, default: false, description: {zh: 是否乘两次`scale`, en: Whether `scale` is applied twice}}
formula: |
  scaled = (x + offset) * scale
  y = scaled * scale if sqrt_mode else scaled
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
aclnn: false
