// The simulator's AscendC: the vendor's names and signatures, forwarded to a checking runtime. See docs/simulator.md.
#pragma once

#if !defined(__NPU_ARCH__) || (__NPU_ARCH__ != 2201 && __NPU_ARCH__ != 3510)
#error "Compile kernels with -D__NPU_ARCH__=2201 (ascend910b, ascend910_93) or -D__NPU_ARCH__=3510 (ascend950)."
#endif

#include "basic/arithmetic.h"
#include "basic/copy.h"
#include "basic/limits.h"
#include "basic/pipe.h"
#include "basic/rearrange.h"
#include "basic/reduce.h"
#include "basic/scalar.h"
#include "basic/select.h"
#include "basic/system.h"

#if __NPU_ARCH__ == 3510
#include "reg/reg_api.h"
#endif
#include "highlevel/highlevel_api.h"
