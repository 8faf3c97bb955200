#pragma once

#include <type_traits>

#include "exe_graph/runtime/continuous_vector.h"
#include "exe_graph/runtime/tensor.h"

namespace opgen {
namespace host {
struct Node;

// The C++ type that an operator reads an attr as. CANN only casts a pointer; the simulator compares the types.
struct AttrReading {
    enum Kind { OTHER, BOOL, SIGNED, UNSIGNED, FLOAT, TEXT, ANY };
    Kind kind;
    size_t bytes;
    bool list;
};

template <typename T>
struct ReadingOf {
    static constexpr AttrReading::Kind kind = std::is_same<T, bool>::value     ? AttrReading::BOOL :
                                              std::is_same<T, char>::value     ? AttrReading::TEXT :
                                              std::is_floating_point<T>::value ? AttrReading::FLOAT :
                                              std::is_unsigned<T>::value       ? AttrReading::UNSIGNED :
                                              std::is_integral<T>::value || std::is_enum<T>::value ?
                                                                           AttrReading::SIGNED :
                                                                           AttrReading::OTHER;
    static AttrReading Get() { return {kind, sizeof(T), false}; }
};
template <typename T>
struct ReadingOf<gert::TypedContinuousVector<T>> {
    static AttrReading Get() { return {ReadingOf<T>::kind, sizeof(T), true}; }
};
template <>
struct ReadingOf<gert::ContinuousVector> {
    static AttrReading Get() { return {AttrReading::ANY, 0, true}; }
};
} // namespace host
} // namespace opgen

namespace gert {
class RuntimeAttrs {
public:
    explicit RuntimeAttrs(const opgen::host::Node& node) : node_(node) {}
    RuntimeAttrs(const RuntimeAttrs&) = delete;

    template <typename T>
    const T* GetAttrPointer(size_t index) const
    {
        return static_cast<const T*>(Read(index, opgen::host::ReadingOf<typename std::remove_cv<T>::type>::Get()));
    }
    const bool* GetBool(size_t index) const;
    const int64_t* GetInt(size_t index) const;
    const float* GetFloat(size_t index) const;
    const char* GetStr(size_t index) const;
    const TypedContinuousVector<int64_t>* GetListInt(size_t index) const;
    const TypedContinuousVector<float>* GetListFloat(size_t index) const;
    size_t GetAttrNum() const;

private:
    const void* Read(size_t index, opgen::host::AttrReading reading) const;

    const opgen::host::Node& node_;
};
} // namespace gert
