// LocalTensor and GlobalTensor.
#pragma once

#include "language.h"

namespace opgen_sim {

// What `tensor(i)` gives: reading and assigning it are checked like GetValue and SetValue.
template <typename T, typename Pointer> struct ElementReference {
    Pointer at;
    operator T() const
    {
        T value;
        LoadScalar(at, &value, sizeof(T), Site("", 0));
        return value;
    }
    template <typename U, typename = std::enable_if_t<std::is_class_v<T> && std::is_arithmetic_v<U>>>
    explicit operator U() const
    {
        return static_cast<U>(this->operator T());
    }
    void operator=(T value) const { StoreScalar(at, &value, sizeof(T), Site("", 0)); }
    void operator=(const ElementReference& other) const { *this = static_cast<T>(other); }
    void operator+=(T value) const { *this = static_cast<T>(static_cast<T>(*this) + value); }
};

} // namespace opgen_sim

namespace AscendC {

enum class TPosition : int32_t { GM = 0, VECIN = 9, VECOUT, VECCALC, LCM = VECCALC, MAX = 17 };
using QuePosition = TPosition;
enum class Hardware : uint8_t { GM, UB };

enum class CacheMode { CACHE_MODE_DISABLE = 0, CACHE_MODE_NORMAL = 1, CACHE_MODE_LAST = 2, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

template <typename T> class LocalTensor {
public:
    using PrimType = T;

    LocalTensor() {}
    LocalTensor(TPosition, uint32_t addr, uint32_t tileSize, OPGEN_SITE)
        : LocalTensor(opgen_sim::StaticBuffer(addr, uint64_t(tileSize) * sizeof(T), site))
    {}

    uint64_t GetPhyAddr(uint32_t offset = 0) const { return reinterpret_cast<uint64_t>(address_ + offset * sizeof(T)); }
    uint32_t GetSize() const { return end_ > address_ ? (end_ - address_) / sizeof(T) : 0; }
    uint32_t GetLength() const { return GetSize() * sizeof(T); }
    void SetSize(uint32_t size) { end_ = address_ + size * sizeof(T); }
    void SetBufferLen(uint32_t bytes) { end_ = address_ + bytes; }

    T GetValue(uint32_t index, OPGEN_SITE) const
    {
        T value;
        opgen_sim::LoadScalar(Pointer(index), &value, sizeof(T), site);
        return value;
    }
    template <typename S> void SetValue(uint32_t index, const S value, OPGEN_SITE) const
    {
        const T converted = static_cast<T>(value);
        opgen_sim::StoreScalar(Pointer(index), &converted, sizeof(T), site);
    }
    opgen_sim::ElementReference<T, opgen_sim::UbPointer> operator()(uint32_t index) const { return {Pointer(index)}; }

    LocalTensor operator[](uint32_t offset) const { return LocalTensor({address_ + offset * sizeof(T), end_}, owner_); }
    template <typename U> LocalTensor<U> ReinterpretCast() const { return LocalTensor<U>({address_, end_}, owner_); }

    // The rest is the simulator's own.
    explicit LocalTensor(opgen_sim::Extent extent, const uint8_t* owner = nullptr)
        : address_(extent.begin), end_(extent.end), owner_(owner != nullptr ? owner : extent.begin)
    {}
    uint8_t* Address() const { return address_; }
    const uint8_t* Owner() const { return owner_; }
    opgen_sim::UbPointer Pointer(uint32_t index = 0) const
    {
        return {address_ + index * sizeof(T), owner_, opgen_sim::TYPE_OF<T>};
    }

private:
    uint8_t* address_ = nullptr;
    uint8_t* end_ = nullptr;
    const uint8_t* owner_ = nullptr;
};

template <typename T> class GlobalTensor {
public:
    using PrimType = T;

    // As on the device, `size` is only remembered. Accesses are bounded by the tensor that was passed to the kernel.
    void SetGlobalBuffer(T* buffer, uint64_t size = 0)
    {
        address_ = reinterpret_cast<uint8_t*>(buffer);
        owner_ = address_;
        size_ = size;
    }
    const T* GetPhyAddr() const { return reinterpret_cast<const T*>(address_); }
    T* GetPhyAddr(uint64_t offset) const { return reinterpret_cast<T*>(address_) + offset; }
    uint64_t GetSize() const { return size_; }

    T GetValue(uint64_t index, OPGEN_SITE) const
    {
        T value;
        opgen_sim::LoadScalar(Pointer(index), &value, sizeof(T), site);
        return value;
    }
    void SetValue(uint64_t index, T value, OPGEN_SITE) { opgen_sim::StoreScalar(Pointer(index), &value, sizeof(T), site); }
    opgen_sim::ElementReference<T, opgen_sim::GmPointer> operator()(uint64_t index) const { return {Pointer(index)}; }

    GlobalTensor operator[](uint64_t offset) const
    {
        GlobalTensor rest = *this;
        rest.address_ += offset * sizeof(T);
        rest.size_ -= offset < size_ ? offset : size_;
        return rest;
    }

    template <CacheRwMode rwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode mode)
    {
        bypassL2_ = mode == CacheMode::CACHE_MODE_DISABLE;
    }

#if __NPU_ARCH__ == 3510
    template <typename U> GlobalTensor<U> ReinterpretCast() const
    {
        GlobalTensor<U> other;
        other.address_ = address_;
        other.owner_ = owner_;
        other.size_ = size_ * sizeof(T) / sizeof(U);
        other.bypassL2_ = bypassL2_;
        return other;
    }
#endif

    // The simulator's own.
    opgen_sim::GmPointer Pointer(uint64_t index = 0) const { return {address_ + index * sizeof(T), owner_, bypassL2_}; }

private:
    template <typename> friend class GlobalTensor;
    uint8_t* address_ = nullptr;
    const uint8_t* owner_ = nullptr;
    uint64_t size_ = 0;
    bool bypassL2_ = false;
};

template <Hardware hard = Hardware::UB> class LocalMemAllocator {
public:
    uint32_t GetCurAddr() const { return next_; }
    template <TPosition pos, typename T> LocalTensor<T> Alloc(uint32_t tileSize, OPGEN_SITE)
    {
        const LocalTensor<T> tensor(pos, next_, tileSize, site);
        next_ += tileSize * sizeof(T);
        return tensor;
    }
    template <TPosition pos, typename T, uint32_t tileSize> LocalTensor<T> Alloc(OPGEN_SITE)
    {
        return Alloc<pos, T>(tileSize, site);
    }
    template <typename T> LocalTensor<T> Alloc(uint32_t tileSize, OPGEN_SITE)
    {
        return Alloc<TPosition::VECCALC, T>(tileSize, site);
    }
    template <typename T, uint32_t tileSize> LocalTensor<T> Alloc(OPGEN_SITE) { return Alloc<T>(tileSize, site); }

private:
    uint32_t next_ = 0;
};

} // namespace AscendC
