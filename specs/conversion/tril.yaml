# Differs from upstream: No double, complex or uint64.
op: Tril
summary:
  zh: 保留每个矩阵某条对角线及其下方的元素，其余置0。
  en: Keeps the elements on and below a diagonal of each matrix, and sets the others to 0.
category: conversion
dtypes: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, bool]
inputs:
  x: {description: {zh: 输入张量，最后两维为矩阵, en: The matrices in its last two axes}}
outputs:
  y: {description: {zh: 输出张量, en: The result}}
attrs:
  diagonal: {type: int, default: 0, description: {zh: 对角线在主对角线上方的距离, en: How far the diagonal lies above the main one}}
formula: |
  y = where(position(-1) - position(-2) <= clip(diagonal, -2000000000, 2000000000), x, 0)
aclnn:
  rename: {x: self, y: out}
  inplace: true
