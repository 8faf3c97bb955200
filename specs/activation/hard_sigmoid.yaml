# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: HardSigmoid
summary:
  zh: Sigmoid的分段线性近似：对输入做线性变换后截断到[0, 1]区间内。
  en: A straight line, clamped to [0, 1].
dtypes: [float16, bfloat16, float32, int32]
inputs:
  input_x: {description: {zh: 输入张量, en: The input}}
outputs:
  output_y: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  alpha: {type: float, default: 0.16666667, description: {zh: 线性段的斜率, en: The slope of the line}}
  beta: {type: float, default: 0.5, description: {zh: 线性段的截距, en: The value at zero}}
formula: output_y = clip(alpha * input_x + beta, 0, 1)
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: hard_sigmoid_grad, ports: {grads: doutput_y, y: dinput_x}}
aclnn:
  name: aclnnHardsigmoid
  parameters: [input_x, output_y]
  rename: {input_x: self, output_y: out}
  inplace: const aclTensor* self
prototype: {attrs: {alpha: {type: float, default: 0.16666666}}}
