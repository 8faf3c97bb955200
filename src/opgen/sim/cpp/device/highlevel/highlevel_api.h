// The vendor's high-level calls that hand-written activations use.
#pragma once

#include "functions.h"
#include "layout.h"
#include "shapes.h"
