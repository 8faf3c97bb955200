#include "register/op_def_registry.h"

namespace ops {
// y is the sum of the rows of x, [cores, 8], plus every value of the three lists. `plain` is the sum alone.
class Total : public OpDef {
public:
    explicit Total(const char* name) : OpDef(name)
    {
        this->Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        this->Output("plain").ParamType(OPTIONAL).DataType({ge::DT_FLOAT});
        this->Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        this->Attr("flaw").AttrType(OPTIONAL).Int(0);
        this->Attr("ints").AttrType(OPTIONAL).ListInt({});
        this->Attr("floats").AttrType(OPTIONAL).ListFloat({});
        this->Attr("bools").AttrType(OPTIONAL).ListBool({});
        this->AICore().AddConfig("ascend910b");
        this->AICore().AddConfig("ascend950");
    }
};
OP_ADD(Total);
} // namespace ops
