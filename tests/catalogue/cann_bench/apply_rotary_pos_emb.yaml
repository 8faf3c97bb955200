op: ApplyRotaryPosEmb
summary: Rotary position embedding of a query and a key, which are [B, S, N, D] in layout 0 and [B, N, S, D] in layout 1.
dtypes: [float16, bfloat16, float32]
inputs:
  query: {}
  key: {}
  cos: {shape: reduced, axis: "(0, 2) if layout == 0 else (0, 1)"}
  sin: {shape: reduced, axis: "(0, 2) if layout == 0 else (0, 1)"}
outputs: [query_out, key_out]
attrs:
  layout: {type: int, default: 0, choices: [0, 1]}
  rotaryMode: {type: string, default: half, choices: [half, interleaved]}
formula: |
  q1, q2 = split(query, -1, interleaved=rotaryMode == "interleaved")
  k1, k2 = split(key, -1, interleaved=rotaryMode == "interleaved")
  query_out = concat(q1 * cos - q2 * sin, q2 * cos + q1 * sin, -1, interleaved=rotaryMode == "interleaved")
  key_out = concat(k1 * cos - k2 * sin, k2 * cos + k1 * sin, -1, interleaved=rotaryMode == "interleaved")
