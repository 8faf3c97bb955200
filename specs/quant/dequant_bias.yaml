# Differs from upstream: Either `output_dtype` goes with either dtype of `weight_scale`, and `x` has any rank.
op: DequantBias
summary:
  zh: 按行与列的系数反量化矩阵乘的整数结果，并加上偏置。
  en: Dequantises the integer result of a matrix product by rows and columns, with a bias.
category: quant
dtypes: [int32]
inputs:
  x: {description: {zh: 矩阵乘的整数结果, en: The integer result of a matrix product}}
  weight_scale:
    shape: vector
    axis: -1
    dtypes: [float32, bfloat16]
    description: {zh: 每一列的系数, en: The scale of each column}
  activate_scale:
    shape: reduced
    axis: -1
    dtypes: [float32]
    optional: true
    description: {zh: 每一行的系数, en: The scale of each row}
  bias:
    shape: vector
    axis: -1
    dtypes: [float32, float16, bfloat16, int32]
    optional: true
    description:
      zh: 每一列的偏置，整数在缩放之前相加
      en: The bias of each column; an integer one is added before scaling
outputs:
  y: {dtype_of: output_dtype, description: {zh: 还原后的值, en: The restored values}}
attrs:
  output_dtype: {type: dtype, choices: [float16, bfloat16], description: {zh: "`y`的数据类型", en: The dtype of `y`}}
formula: |
  total = x + bias if present(bias) and bias.dtype == torch.int32 else x
  scaled = total * weight_scale * activate_scale if present(activate_scale) else total * weight_scale
  y = scaled + bias if present(bias) and bias.dtype != torch.int32 else scaled
aclnn: {rename: {y: const aclTensor* out}}
