# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: HardShrink
summary:
  zh: 将绝对值不超过`lambd`的元素置零，其余元素保持不变。
  en: Zeroes each element whose magnitude is at most `lambd`.
dtypes: [float16, bfloat16, float32]
inputs:
  self: {description: {zh: 输入张量, en: The input}}
outputs:
  out: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  lambd: {type: float, default: 0.5, description: {zh: 置零区间的半宽, en: Half the width of the range that gives 0}}
formula: out = where(abs(self) <= lambd, 0, self)   # this order lets NaN through
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: hard_shrink_grad, ports: {gradients: dout, features: self, backprops: dself}}
buffers: {depth: 2, max_temps: 2}
aclnn: {name: aclnnHardshrink, scalars: [lambd], cast: true}
prototype: {rename: {self: input_x, out: output_y}}
