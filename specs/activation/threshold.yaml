# Differs from upstream: `aclnnThreshold` is not generated: it calls ThresholdV2, with scalars in place of tensors.
# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: Threshold
summary:
  zh: 元素大于阈值时输出1，否则输出0，与Caffe的定义一致。
  en: Gives 1 where an element is above a threshold and 0 elsewhere, as in Caffe.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 比较的结果，取1或0, en: "1 or 0"}}
attrs:
  threshold: {type: float, default: 0.0, description: {zh: 阈值, en: The value to exceed}}
formula: y = where(x > threshold, 1, 0)
aclnn: false
prototype: {header: threshold_relu_proto.h}
