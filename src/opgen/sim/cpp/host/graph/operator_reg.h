// Prototypes for graph mode. The simulator builds no graphs: a prototype only has to compile, with real dtypes.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "graph/operator.h"

namespace ge {
struct TensorType {
    explicit TensorType(DataType) {}
    TensorType(const std::initializer_list<DataType>&) {}

    static TensorType ALL() { return {}; }
    static TensorType BasicType() { return {}; }
    static TensorType FloatingDataType() { return {}; }
    static TensorType IndexNumberType() { return {}; }
    static TensorType IntegerDataType() { return {}; }
    static TensorType NumberType() { return {}; }
    static TensorType RealNumberType() { return {}; }
    static TensorType UnaryDataType() { return {}; }
    static TensorType FLOAT() { return {}; }

private:
    TensorType() = default;
};

struct OpReg {
    using OpBool = bool;
    using OpInt = int64_t;
    using OpFloat = float;
    using OpString = std::string;
    using OpType = DataType;
    using OpListBool = std::vector<bool>;
    using OpListInt = std::vector<int64_t>;
    using OpListFloat = std::vector<float>;
    using OpListString = std::vector<std::string>;
    using OpListListInt = std::vector<std::vector<int64_t>>;

    template <typename T>
    OpReg& With(const T&)
    {
        return *this;
    }
};
} // namespace ge

#define REG_OP(type)        \
    namespace op {          \
    class type {            \
        using Self = type;  \
        void Declare()      \
        {                   \
            ::ge::OpReg()
#define INPUT(name, ...) With(::ge::TensorType(__VA_ARGS__))
#define OPTIONAL_INPUT INPUT
#define DYNAMIC_INPUT INPUT
#define OUTPUT INPUT
#define DYNAMIC_OUTPUT INPUT
#define DATATYPE INPUT
#define ATTR(name, kind, ...) With<::ge::OpReg::Op##kind>(__VA_ARGS__)
#define REQUIRED_ATTR(name, kind) With(::ge::OpReg::Op##kind())
#define OP_END_FACTORY_REG(type)                                                                         \
    With(0);                                                                                             \
    static_assert(std::is_same<type, Self>::value, "OP_END_FACTORY_REG must name the type of REG_OP");   \
    }                                                                                                    \
    };                                                                                                   \
    }
