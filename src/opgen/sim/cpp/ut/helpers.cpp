// The helpers of the host and kernel tests as one unit, which compiles in a fraction of the time that its parts would.
#include "common/parameters.cpp"
#include "op_kernel/data.cpp"
#include "op_kernel/launch.cpp"
// Last, since it opens namespace std.
#include "common/executors.cpp"
