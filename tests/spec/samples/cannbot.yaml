schema_version: 1
op:
  name: unit_rows
  description: "把每行缩放到单位长度"
  category: ReductionComposite
  platform_constraints:
    supported_chips: [Ascend910B, Ascend310P]
inputs:
  - name: x
    role: tensor
    dtype_set: [float16, float32]
    rank_range: [1, 8]
    layout: ND
attributes:
  - name: along
    type: int64
    default: -1
    semantics: 归一化的轴
    machine_constraint: {kind: int_in_range_relative_to_rank, lower_inclusive: "-rank(x)"}
  - name: eps
    type: float32
    default: 1.0e-6
    machine_constraint: {kind: float_in_range, lower_exclusive: 0, upper_inclusive: 1}
outputs:
  - name: y
    dtype_rule: y.dtype = x.dtype
    aliasing: none
dtype_policy:
  supported_combinations:
    - {inputs: {x: float16}, outputs: {y: float16}}
    - {inputs: {x: float32}, outputs: {y: float32}}
broadcast: {kind: none}
math_semantics:
  formula_kind: numpy_expr
  formula: |
    y = x / np.sqrt((x * x).sum(axis=along, keepdims=True) + eps)
determinism: {required: true}
