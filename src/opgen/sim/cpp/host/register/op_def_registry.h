#pragma once

#include "register/op_def.h"

// Constructing a definition registers it.
#define OP_ADD(type, ...) static int g_##type##_added = (type(#type), 0)
