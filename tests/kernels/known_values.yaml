# Inputs at which real operators went wrong, with the right values. `source` is the commit or the report.
# Entries that name one `build` share a kernel. With `gradient`, the values are those of that output of the derived one.
- source: ops-nn bc34c69b3
  why: 1+exp(x) rounds to 1 or its neighbour. The commit reports 0 on the device for -16.619; IEEE emulation gives twice
    the true value there.
  formula: out = x if beta*x > threshold else log1p(exp(beta*x))/beta
  dtype: float32
  attrs: {beta: 1.0, threshold: 20.0}
  inputs:
    x: [-16.618999481201172, -17.0, -30.0, -60.0]
  expected: [6.059826773707755e-08, 4.139937459513021e-08, 9.357622912219837e-14, 8.75651089272076e-27]
  max_ulp: 4

- source: ops-nn 45e1b8c37
  why: The unselected branch overflows at 100; branches must be joined by selection, never by multiplying with a mask.
  formula: out = x if beta*x > threshold else log1p(exp(beta*x))/beta
  dtype: float32
  attrs: {beta: 1.0, threshold: 20.0}
  inputs:
    x: [.inf, -.inf, .nan, 100.0, 20.0]
  expected: [.inf, 0.0, .nan, 100.0, 20.0]
  max_ulp: 4

- source: ops-nn 2fde10ebe
  why: exp(u)-1 cancels for small u.
  formula: out = x if x > 0 else alpha*expm1(x/alpha)
  dtype: float32
  attrs: {alpha: 1.0}
  inputs:
    x: [-9.99999993922529e-09, -9.999999747378752e-05, -0.25]
  expected: [-9.99999993922529e-09, -9.999499889090657e-05, -0.22119921445846558]
  max_ulp: 4

- source: ops-nn fd654c8bc
  why: The old kernel gave the constant 3*a3 for x >= 0 and did the negative branch in fp16.
  formula: out = a3*x if x >= 0 else a1*expm1(x/a2)
  dtype: float16
  attrs: {a1: 1.0, a2: 1.0, a3: 1.0}
  inputs:
    x: [0.0, 1.0, -0.00010001659393310547, -0.01000213623046875]
  expected: [0.0, 1.0, -0.00010001659393310547, -0.00994873046875]
  max_ulp: 1

- source: ops-math 8cb9e1ef8
  why: Saturation and the small range each need their own branch.
  formula: out = tanh(x)
  dtype: float32
  attrs: {}
  inputs:
    x: [50.0, -50.0, 9.100000381469727, 9.99999993922529e-09, -0.0, .inf]
  expected: [1.0, -1.0, 1.0, 9.99999993922529e-09, -0.0, 1.0]
  max_ulp: 4

- source: ops-nn 3dec8c86e
  why: x > t with swapped arms is a different function when x is NaN.
  formula: out = 0 if x <= threshold else dy
  dtype: float32
  attrs: {threshold: 1.0}
  inputs:
    dy: [2.0, 2.0, 2.0, .inf]
    x: [.nan, 1.0, 1.5, 0.0]
  expected: [2.0, 0.0, 2.0, 0.0]
  max_ulp: 0

- source: ops-nn d1a36869a
  why: 'A float attribute met an integer tensor: floor was replaced by truncation. A convention, and later code compares
    in fp32 again.'
  formula: out = 0 if x <= trunc(threshold) else dy
  dtype: int8
  attrs: {threshold: -0.13}
  inputs:
    dy: [5, 5, 5]
    x: [0, -1, 1]
  expected: [0, 0, 5]
  max_ulp: 0

- source: ops-nn 52d86f03c
  why: Strict against non-strict comparison at zero.
  formula: out = dy*(y + scale*alpha) if y <= 0 else dy*scale
  dtype: float32
  attrs: {scale: 1.0507009873554805, alpha: 1.6732632423543772}
  inputs:
    dy: [1.0, 1.0, 1.0, 1.0]
    y: [0.0, -0.0, 1.0, -1.0]
  expected: [1.7580993175506592, 1.7580993175506592, 1.0507010221481323, 0.7580993175506592]
  max_ulp: 2

- source: ops-nn 7e484a64b
  why: A round-to-nearest fp16 product crosses an integer before truncation at the three inputs the commit names.
  formula: out = scale*x if x > 0 else scale*alpha*expm1(x)
  dtype: int8
  attrs: {scale: 1.0507009873554805, alpha: 1.6732632423543772}
  inputs:
    x: [59, 98, 118, -1]
  expected: [61, 102, 123, -1]
  max_ulp: 0

- source: ops-nn 9144476ed
  why: NaN failed both comparisons and became zero.
  formula: out = nan if isnan(x) else x-lambd if x > lambd else x+lambd if x < -lambd else 0
  dtype: float16
  attrs: {lambd: 0.5}
  inputs:
    x: [.nan, 0.5, -2.0, .inf]
  expected: [.nan, 0.0, -1.5, .inf]
  max_ulp: 0

- source: ops-nn 423af2a5a
  why: The commit header gives the rule both as <= and as >; only <= keeps NaN.
  formula: out = 0 if abs(x) <= lambd else x
  dtype: float32
  attrs: {lambd: 0.5}
  inputs:
    x: [.nan, 0.5, -0.5, -0.0, -.inf, 0.5000000596046448]
  expected: [.nan, 0.0, 0.0, 0.0, -.inf, 0.5000000596046448]
  max_ulp: 0

- source: ops-nn 423af2a5a
  why: fp16(0.3) lies above fp32(0.3). The kernel compares in fp32; rounding the attribute to fp16 flips the answer.
  formula: out = 0 if abs(x) <= lambd else x
  dtype: float16
  attrs: {lambd: 0.3}
  inputs:
    x: [0.300048828125, -0.300048828125, 0.2998046875]
  expected: [0.300048828125, -0.300048828125, 0.0]
  max_ulp: 0

- source: ops-math b425ec62c
  why: The narrowing cast rounded upward. The error is 1 ulp, so only an exact test sees it.
  formula: out = sqrt(x)
  dtype: float16
  attrs: {}
  inputs:
    x: [2.0, 3.0, 5.0, 4.0]
  expected: [1.4140625, 1.732421875, 2.236328125, 2.0]
  max_ulp: 0

- source: ops-nn 76a48cd61
  why: The fix rounds the denominator to the input dtype to match TensorFlow. The old all-fp32 result is closer to the
    true value.
  formula: out = x / round_io(1 + abs(x))
  dtype: float16
  attrs: {}
  inputs:
    x: [0.0999755859375, 0.60009765625, 2048.0]
  expected: [0.0909423828125, 0.375244140625, 1.0]
  max_ulp: 0

- source: ops-math 672c12fd7
  why: The scalar was narrowed to the tensor dtype, here to inf.
  formula: out = x / s
  dtype: float16
  attrs: {s: 70000.0}
  inputs:
    x: [60000.0, 7.0]
  expected: [0.85693359375, 0.00010001659393310547]
  max_ulp: 1

- source: ops-nn 2d1d74615
  why: 'Guard case from PR 3794, not a fix: integer extremes.'
  formula: out = min(max(x, 0), 6)
  dtype: int32
  attrs: {}
  inputs:
    x: [-2147483648, 2147483647, 5, 7]
  expected: [0, 6, 5, 6]
  max_ulp: 0

- source: pytorch/pytorch#1792
  why: The loss is smooth at 0, although clamp and abs each have a corner there.
  formula: out = x.clamp(min=0) - x * t + (1 + (-x.abs()).exp()).log()
  build: gradient
  gradient: dx
  dtype: float32
  attrs: {}
  inputs: &logits
    dout: [1, 1, 1, 1, 1]
    x: [0.0, 0.0, 0.0, 2.0, -100.0]
    t: [0.0, 1.0, 0.3, 1.0, 0.0]
  expected: [0.5, -0.5, 0.19999998807907104, -0.11920292202211769, 3.7200759760208356e-44]
  max_ulp: 8
  floor: 1.0e-30

- source: pytorch/pytorch#20679
  why: The same loss, by its target.
  formula: out = x.clamp(min=0) - x * t + (1 + (-x.abs()).exp()).log()
  build: gradient
  gradient: dt
  dtype: float32
  attrs: {}
  inputs: *logits
  expected: [0.0, 0.0, 0.0, -2.0, 100.0]
  max_ulp: 8

- source: pytorch/executorch#22324
  why: tanh by its definition is inf / inf from 89.
  formula: out = (exp(x) - exp(-x)) / (exp(x) + exp(-x))
  dtype: float32
  attrs: {}
  inputs:
    x: [-93.4, 100.0, 0.5]
  expected: [-1.0, 1.0, 0.46211715726000974]
  max_ulp: 8

- source: microsoft/onnxruntime#28461
  why: Without a shift exp overflows from 89, and with one a row of -inf must not become NaN.
  formula: out = log(sum(exp(x), -1))
  build: float rows
  dtype: float32
  attrs: {}
  inputs:
    x: [[-.inf, -.inf, -.inf], [1.0, 2.0, -.inf], [1000.0, 1000.0, 0.0], [.inf, 0.0, -.inf]]
  expected: [[-.inf], [2.313261687518223], [1000.6931471805599], [.inf]]
  max_ulp: 8

- source: opgen
  why: The reciprocal of the row's value is subnormal, and ascend950 flushes it.
  formula: out = x / amax(abs(x), -1)
  build: float rows
  dtype: float32
  attrs: {}
  inputs:
    x: [[1.0e+38, -5.0e+37], [3.4e+38, 1.7e+38]]
  expected: [[1.0, -0.5], [1.0, 0.5]]
  max_ulp: 1

- source: opgen
  why: The same for a scalar tensor.
  formula: out = x / scalar
  dtype: float32
  attrs: {}
  inputs:
    x: [3.0e+38, -1.5e+38]
    scalar: 3.0e+38
  expected: [1.0, -0.5]
  max_ulp: 1

- source: opgen
  why: The reciprocal of this attr is subnormal, and has lost two bits.
  formula: out = x / alpha
  dtype: float32
  attrs: {alpha: 3.3e+38}
  inputs:
    x: [3.3e+38, -1.65e+38]
  expected: [1.0, -0.5]
  max_ulp: 0

- source: opgen
  why: Of no conditions, none holds.
  formula: out = amax(x, -1)
  dtype: bool
  attrs: {}
  inputs:
    x: [[], []]
  expected: [[0], [0]]
  max_ulp: 0

- source: tenstorrent/tt-metal#56853
  why: A square of an int32 went through float32.
  formula: out = x ** 2
  build: integer rows
  dtype: int32
  attrs: {}
  inputs:
    x: [7, -7, 101, 257, 1001]
  expected: [49, 49, 10201, 66049, 1002001]
  max_ulp: 0

- source: tenstorrent/tt-metal#56853
  why: These cubes pass 2^24.
  formula: out = x ** 3
  build: integer rows
  dtype: int32
  attrs: {}
  inputs:
    x: [7, -7, 101, 257, 1001]
  expected: [343, -343, 1030301, 16974593, 1003003001]
  max_ulp: 0

- source: tenstorrent/tt-metal#56853
  why: With exp and log, 7 ** 2 came out as 48.
  formula: out = x ** k
  build: integer rows
  dtype: int32
  attrs: {k: 2}
  inputs:
    x: [7, -7, 8, -8, 3, -3, 1, 5]
  expected: [49, 49, 64, 64, 9, 9, 1, 25]
  max_ulp: 0

- source: tenstorrent/tt-mlir#8282
  why: An integer sum went through a float type and lost its low bits.
  formula: out = sum(x, -1)
  build: integer rows
  dtype: int32
  attrs: {}
  inputs:
    x: [[6400, 1600, 400], [16777216, 1, 0], [100000001, -100000000, 0]]
  expected: [[8400], [16777217], [1]]
  max_ulp: 0
