#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

#define DEPTH_TWO 2
constexpr int64_t TILE = 4096;

struct ScaleData {
    int64_t total;
    int64_t share;
    float factor;
};

ASCENDC_TPL_ARGS_DECL(Scale, ASCENDC_TPL_BOOL_DECL(HAS_BIAS, 0, 1),
                      ASCENDC_TPL_UINT_DECL(DEPTH, 2, ASCENDC_TPL_UI_LIST, 1, DEPTH_TWO, 3));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(HAS_BIAS, 0, 1),
                                     ASCENDC_TPL_UINT_SEL(DEPTH, ASCENDC_TPL_UI_RANGE, 1, 1, DEPTH_TWO)));
