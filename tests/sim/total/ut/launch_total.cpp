// Launches the kernel as a unit test does, on rows of ones. Arguments: the cores and the flaw. Prints y[0].
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "../op_kernel/total.cpp"
#include "tikicpulib.h"

int main(int, char** arguments)
{
    const int cores = std::atoi(arguments[1]);
    const auto allocate = [](size_t rows) { return static_cast<uint8_t*>(GmAlloc(rows * ROW * sizeof(float))); };
    uint8_t* x = allocate(cores);
    uint8_t* y = allocate(1);
    uint8_t* workspace = allocate(cores + 1);
    uint8_t* tiling = allocate(1);
    std::fill_n(reinterpret_cast<float*>(x), cores * ROW, 1.0f);
    *reinterpret_cast<TotalData*>(tiling) = {static_cast<Flaw>(std::atoi(arguments[2])), 0.0f, false};
    ICPU_RUN_KF(total<true>, cores, x, nullptr, y, workspace, tiling);
    std::printf("%g", *reinterpret_cast<float*>(y));
}
