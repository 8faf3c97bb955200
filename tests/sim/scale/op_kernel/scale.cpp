#include "kernel_operator.h"
#include "scale_tiling.h"

using namespace AscendC;

template <typename T>
__aicore__ inline LocalTensor<T> Load(TQue<TPosition::VECIN, 1>& queue, GM_ADDR source, int64_t start, uint32_t count)
{
    GlobalTensor<T> global;
    global.SetGlobalBuffer((__gm__ T*)source + start);
    LocalTensor<T> local = queue.AllocTensor<T>();
    DataCopyPad(local, global, DataCopyExtParams{1, count * uint32_t{sizeof(T)}, 0, 0, 0}, DataCopyPadExtParams<T>{});
    queue.EnQue(local);
    return queue.DeQue<T>();
}

template <bool HAS_BIAS, int DEPTH>
__global__ __aicore__ void scale(GM_ADDR bias, GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA_WITH_STRUCT(ScaleData, data, tiling);
    using T = DTYPE_X;
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inputs;
    TQue<TPosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, DEPTH, TILE * sizeof(T));
    pipe.InitBuffer(outputs, DEPTH, TILE * sizeof(T));
    const int64_t first = GetBlockIdx() * data.share;
    const int64_t end = first + data.share < data.total ? first + data.share : data.total;
    for (int64_t start = first; start < end; start += TILE) {
        const uint32_t count = end - start < TILE ? end - start : TILE;
        LocalTensor<T> value = Load<T>(inputs, x, start, count);
        LocalTensor<T> result = outputs.AllocTensor<T>();
        Muls(result, value, static_cast<T>(data.factor), count);
        inputs.FreeTensor(value);
        if constexpr (HAS_BIAS) {
            LocalTensor<DTYPE_BIAS> offset = Load<DTYPE_BIAS>(inputs, bias, start, count);
            PipeBarrier<PIPE_V>();
            Add(result, result, offset, count);
            inputs.FreeTensor(offset);
        }
        outputs.EnQue(result);
        result = outputs.DeQue<T>();
        GlobalTensor<T> target;
        target.SetGlobalBuffer((__gm__ T*)y + start);
        DataCopyPad(target, result, DataCopyExtParams{1, count * uint32_t{sizeof(T)}, 0, 0, 0});
        outputs.FreeTensor(result);
    }
}
