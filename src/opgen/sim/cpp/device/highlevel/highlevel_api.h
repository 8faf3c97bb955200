// The vendor's high-level calls that hand-written operators use.
// Not modelled: the barriers and events before a call's last, and the mask and mask mode that it leaves on 2201; that
// goes for CreateVecIndex and the reductions of a whole tensor too. On 3510, a Broadcast between equal shapes also
// copies the rest of its last block, and here does not.
#pragma once

#include "functions.h"
#include "layout.h"
#include "shapes.h"
#if __NPU_ARCH__ == 3510
#include "norms.h"
#endif
