// AscendC::Reg (also MicroAPI), the register API of ascend950.
// Missing: the AR register, AddC and SubC, StoreUnAlign with an AddrReg, and block sums of 16-bit integers in 16 bits.
// An unaligned access moves its partial block at once, where a chip may do so later. A mask's bits above the lowest of
// each lane are 0, which the manual does not promise. Its rows for ExpSub of an infinity, and for some signs of zero,
// contradict IEEE 754, which is followed here.
#pragma once

#include "arithmetic.h"
#include "builtins.h"
#include "cast.h"
#include "masks.h"
#include "moves.h"
#include "transfers.h"
