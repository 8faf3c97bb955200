op: ListTotals
dtypes: [float32]
inputs:
  x: {list: true}
  offset: {shape: scalar}
  rates: {shape: per_tensor}
  g: {list: true}
  limit: {list: true, shape: scalar}
outputs: {total: {list: true}, top: {list: true}, count: {list: true, dtypes: [int32]}}
formula: total = sum(x * g) * rates + offset; top = amax(x); count = sum(float(x > limit))
aclnn: {scalars: [offset, rates]}
backward: false
