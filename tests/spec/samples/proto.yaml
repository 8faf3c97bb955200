operator:
  name: MaskedPower
  difficulty: L1
  formula: "y_i = |x_i|^p if m_i else 0"
  description: 带掩码的幂
  shape_support: 任意形状
  attrs:
  - {name: p, type: float, default: 2e0, description: 指数}
  - {name: rounds, type: Int, required: true}
  inputs:
  - {name: x, description: 底数, dtype: [float16, float32, hifloat8]}
  - {name: mask, dtype: [bool, uint8], optional: true}
  outputs:
  - {name: y, dtype: [float32, float16]}
