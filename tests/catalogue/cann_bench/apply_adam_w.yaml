op: ApplyAdamW
summary: The weights after one step of Adam with decoupled weight decay.
category: optim
dtypes: [float16, bfloat16, float32]
inputs: [var, grad, m, v]
outputs: [y]
attrs:
  lr: {type: float}
  beta1: {type: float}
  beta2: {type: float}
  weight_decay: {type: float}
  epsilon: {type: float, default: 1e-8}
  step: {type: int, default: 1, min: 1}
  maximize: {type: bool, default: false}
formula: |
  m_hat = (beta1 * m + (1 - beta1) * grad) / (1 - beta1 ** step)
  v_hat = (beta2 * v + (1 - beta2) * grad * grad) / (1 - beta2 ** step)
  adam = m_hat / (sqrt(v_hat) + epsilon)
  update = adam + weight_decay * var if weight_decay != 0 else adam
  y = var + (lr if maximize else -lr) * update
