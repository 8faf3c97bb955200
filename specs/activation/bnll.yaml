op: BNLL
summary: Caffe's binomial normal log likelihood, which is a softplus.
dtypes: [float16, float32]
inputs: [x]
outputs: [y]
formula: y = log(1 + exp(x))
