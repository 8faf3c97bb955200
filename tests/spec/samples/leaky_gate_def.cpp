// 样例。 this->Input("in_a_comment");
#include "register/op_def_registry.h"
#define DEFAULT_STEPS (2 * 8)

namespace ops {
constexpr float SLOPE = 1.0f / 8;
static const std::vector<ge::DataType> VALUES = {ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_BF16};

class LeakyGate : public OpDef {
public:
    explicit LeakyGate(const char* name) : OpDef(name)
    {
        std::vector<ge::Format> formats(VALUES.size(), ge::FORMAT_ND);
        std::vector<ge::DataType> flags(VALUES.size(), ge::DT_BOOL);
        this->Input("x").ParamType(REQUIRED).DataType(VALUES).Format(formats).AutoContiguous();
        this->Input("open").ParamType(OPTIONAL).DataType(flags).Format(formats);
        this->Output("y")
            .ParamType(REQUIRED) /* as x */
            .DataType({ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_BF16})
            .Format(formats);
        this->Attr("slope").AttrType(OPTIONAL).Float(-SLOPE);
        this->Attr("steps").AttrType(OPTIONAL).Int(static_cast<int64_t>(DEFAULT_STEPS));
        this->Attr("axes").AttrType(OPTIONAL).ListInt(std::vector<int64_t>{-1});
        this->Attr("mode").AttrType(OPTIONAL).String("a // \"b\"");
        this->Attr("exact").AttrType(REQUIRED).Bool();
        this->AICore().AddConfig("ascend910b").AddConfig("ascend310p");
        OpAICoreConfig config = NewChip();
        this->AICore().AddConfig("ascend950", config);
    }

private:
    OpAICoreConfig NewChip() const
    {
        OpAICoreConfig made;
        made.DynamicRankSupportFlag(true);
        return made;
    }
};
OP_ADD(LeakyGate);
} // namespace ops
