#pragma once

#include "register/op_impl_registry.h"

using std::string;
using std::vector;
