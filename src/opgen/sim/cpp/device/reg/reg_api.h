// AscendC::Reg (also MicroAPI), the register API of ascend950.
#pragma once

#include "arithmetic.h"
#include "builtins.h"
#include "cast.h"
#include "masks.h"
#include "moves.h"
#include "transfers.h"
