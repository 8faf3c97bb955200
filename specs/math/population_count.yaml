op: PopulationCount
summary:
  zh: 统计每个元素的二进制表示中1的个数。
  en: Counts the bits that are set in each element.
category: math
dtypes: [int16, uint16]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {dtypes: [uint8], description: {zh: 1的个数, en: The count}}
formula: |
  word = x.int() & 0xFFFF
  pairs = word - ((word >> 1) & 0x5555)
  fours = (pairs & 0x3333) + ((pairs >> 2) & 0x3333)
  eights = (fours + (fours >> 4)) & 0x0F0F
  y = (eights + (eights >> 8)) & 0x1F
aclnn: false
