// The whole runtime as one unit, which compiles in a fraction of the time that its parts would.
// Not modelled: the executor cache, repeatable executors, and the checks of an API that CANN generates. Workspace is
// never reused, so its size differs from CANN's.
#include "copies.cpp"
#include "device.cpp"
#include "dtypes.cpp"
#include "executor.cpp"
#include "objects.cpp"
#include "platform.cpp"
