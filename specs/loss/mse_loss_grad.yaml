op: MseLossGrad
summary: The gradient of MseLoss for predict.
category: loss
dtypes: [float16, bfloat16, float32]
inputs:
  predict: {shape: broadcast}
  label: {shape: broadcast}
  dout: {shape: broadcast}
outputs: [y]
attrs:
  reduction: {type: string, default: mean, choices: [none, mean, sum]}
formula: |
  scale = 2 / numel(predict) if reduction == "mean" else 2
  y = (predict - label) * scale * dout
aclnn: {name: aclnnMseLossPredictGrad}   # aclnnMseLossBackward takes the reduction as an integer
