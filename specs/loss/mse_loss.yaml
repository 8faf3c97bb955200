op: MseLoss
summary: The squared difference of predict and label, for each element, or its mean or sum over all of them.
category: loss
dtypes: [float16, bfloat16, float32]
inputs: [predict, label]
outputs: [y]
attrs:
  reduction: {type: string, default: mean, choices: [none, mean, sum]}
formula: |
  loss = (predict - label) ** 2
  y = loss if reduction == "none" else (mean(loss) if reduction == "mean" else sum(loss))
aclnn: {name: aclnnMseLossForward}   # aclnnMseLoss takes the reduction as an integer
