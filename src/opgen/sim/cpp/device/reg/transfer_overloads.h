// The overloads of the loads and stores that have two names. transfers.h includes this file once for each.

template <typename T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, typename U>
void LoadAlign(U& dst, T* srcAddr, OPGEN_SITE)
{
    Detail::LoadVectors<dist, false>(OPGEN_REG_CALL, dst, &dst, srcAddr, 0);
}

template <typename T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, typename U>
void LoadAlign(U& dst, T* srcAddr, AddrReg offset, OPGEN_SITE)
{
    Detail::LoadVectors<dist, false>(OPGEN_REG_CALL, dst, &dst, srcAddr, offset.bytes);
}

template <typename T = DefaultType, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM, typename U>
void LoadAlign(U& dst, T*& srcAddr, int32_t postUpdateStride, OPGEN_SITE)
{
    Detail::LoadVectors<dist, false>(OPGEN_REG_CALL, dst, &dst, srcAddr, 0);
    Detail::Advance<postMode>(srcAddr, postUpdateStride * int64_t(sizeof(T)));
}

template <typename T = DefaultType, LoadDist dist, typename U>
void LoadAlign(U& dst0, U& dst1, T* srcAddr, OPGEN_SITE)
{
    Detail::LoadVectors<dist, true>(OPGEN_REG_CALL, dst0, &dst1, srcAddr, 0);
}

template <typename T = DefaultType, LoadDist dist, typename U>
void LoadAlign(U& dst0, U& dst1, T* srcAddr, AddrReg offset, OPGEN_SITE)
{
    Detail::LoadVectors<dist, true>(OPGEN_REG_CALL, dst0, &dst1, srcAddr, offset.bytes);
}

template <typename T = DefaultType, PostLiteral postMode, LoadDist dist, typename U>
void LoadAlign(U& dst0, U& dst1, T*& srcAddr, int32_t postUpdateStride, OPGEN_SITE)
{
    Detail::LoadVectors<dist, true>(OPGEN_REG_CALL, dst0, &dst1, srcAddr, 0);
    Detail::Advance<postMode>(srcAddr, postUpdateStride * int64_t(sizeof(T)));
}

template <typename T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, typename U>
void StoreAlign(T* dstAddr, U& src, MaskReg& mask, OPGEN_SITE)
{
    Detail::StoreVectors<dist, false>(OPGEN_REG_CALL, dstAddr, 0, src, &src, mask);
}

template <typename T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, typename U>
void StoreAlign(T* dstAddr, U& src, AddrReg offset, MaskReg& mask, OPGEN_SITE)
{
    Detail::StoreVectors<dist, false>(OPGEN_REG_CALL, dstAddr, offset.bytes, src, &src, mask);
}

template <typename T = DefaultType, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM, typename U>
void StoreAlign(T*& dstAddr, U& src, int32_t postUpdateStride, MaskReg& mask, OPGEN_SITE)
{
    Detail::StoreVectors<dist, false>(OPGEN_REG_CALL, dstAddr, 0, src, &src, mask);
    Detail::Advance<postMode>(dstAddr, postUpdateStride * int64_t(sizeof(T)));
}

template <typename T = DefaultType, StoreDist dist, typename U>
void StoreAlign(T* dstAddr, U& src0, U& src1, MaskReg& mask, OPGEN_SITE)
{
    Detail::StoreVectors<dist, true>(OPGEN_REG_CALL, dstAddr, 0, src0, &src1, mask);
}

template <typename T = DefaultType, StoreDist dist, typename U>
void StoreAlign(T* dstAddr, U& src0, U& src1, AddrReg offset, MaskReg& mask, OPGEN_SITE)
{
    Detail::StoreVectors<dist, true>(OPGEN_REG_CALL, dstAddr, offset.bytes, src0, &src1, mask);
}

template <typename T = DefaultType, DataCopyMode dataMode, typename U>
void LoadAlign(U& dst, T* srcAddr, uint32_t dataBlockStride, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::UP_TO_WORDS);
    Detail::run::LoadBlocks(OPGEN_REG_CALL, sizeof(T), *dst.reg, srcAddr, 0, dataBlockStride, mask);
}

template <typename T = DefaultType, DataCopyMode dataMode, PostLiteral postMode, typename U>
void LoadAlign(U& dst, T*& srcAddr, uint32_t dataBlockStride, uint32_t repeatStride, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::UP_TO_WORDS);
    const int64_t offset = Detail::RepeatBytes<postMode, PostLiteral::POST_MODE_NORMAL>(repeatStride);
    Detail::run::LoadBlocks(OPGEN_REG_CALL, sizeof(T), *dst.reg, srcAddr, offset, dataBlockStride, mask);
    srcAddr += Detail::RepeatBytes<postMode, PostLiteral::POST_MODE_UPDATE>(repeatStride) / sizeof(T);
}

template <typename T = DefaultType, DataCopyMode dataMode, typename U>
void StoreAlign(T* dstAddr, U& src, uint32_t dataBlockStride, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::UP_TO_WORDS);
    Detail::run::StoreBlocks(OPGEN_REG_CALL, sizeof(T), dstAddr, 0, dataBlockStride, *src.reg, mask);
}

template <typename T = DefaultType, DataCopyMode dataMode, PostLiteral postMode, typename U>
void StoreAlign(T*& dstAddr, U& src, uint32_t dataBlockStride, uint32_t repeatStride, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::UP_TO_WORDS);
    const int64_t offset = Detail::RepeatBytes<postMode, PostLiteral::POST_MODE_NORMAL>(repeatStride);
    Detail::run::StoreBlocks(OPGEN_REG_CALL, sizeof(T), dstAddr, offset, dataBlockStride, *src.reg, mask);
    dstAddr += Detail::RepeatBytes<postMode, PostLiteral::POST_MODE_UPDATE>(repeatStride) / sizeof(T);
}

template <typename T, MaskDist dist = MaskDist::DIST_NORM>
void LoadAlign(MaskReg& mask, T* srcAddr, OPGEN_SITE)
{
    Detail::run::LoadMask(OPGEN_REG_CALL, dist, mask, srcAddr, 0);
}

template <typename T, MaskDist dist = MaskDist::DIST_NORM>
void LoadAlign(MaskReg& mask, T* srcAddr, AddrReg offset, OPGEN_SITE)
{
    Detail::run::LoadMask(OPGEN_REG_CALL, dist, mask, srcAddr, offset.bytes);
}

template <typename T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>
void LoadAlign(MaskReg& mask, T*& srcAddr, int32_t bytes, OPGEN_SITE)
{
    Detail::run::LoadMask(OPGEN_REG_CALL, dist, mask, srcAddr, 0);
    Detail::Advance<postMode>(srcAddr, bytes);
}

template <typename T, MaskDist dist = MaskDist::DIST_NORM>
void StoreAlign(T* dstAddr, MaskReg& mask, OPGEN_SITE)
{
    Detail::run::StoreMask(OPGEN_REG_CALL, dist == MaskDist::DIST_PACK ? 2 : 1, dstAddr, 0, mask, nullptr);
}

template <typename T, MaskDist dist = MaskDist::DIST_NORM>
void StoreAlign(T* dstAddr, MaskReg& mask, AddrReg offset, OPGEN_SITE)
{
    Detail::run::StoreMask(OPGEN_REG_CALL, dist == MaskDist::DIST_PACK ? 2 : 1, dstAddr, offset.bytes, mask, nullptr);
}

template <typename T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>
void StoreAlign(T*& dstAddr, MaskReg& mask, int32_t bytes, OPGEN_SITE)
{
    Detail::run::StoreMask(OPGEN_REG_CALL, dist == MaskDist::DIST_PACK ? 2 : 1, dstAddr, 0, mask, nullptr);
    Detail::Advance<postMode>(dstAddr, bytes);
}

template <typename T>
void LoadUnAlignPre(UnalignRegForLoad& ureg, T* srcAddr, OPGEN_SITE)
{
    Detail::run::StartUnalignedLoad(OPGEN_REG_CALL, ureg, srcAddr, 0);
}

template <typename T>
void LoadUnAlignPre(UnalignRegForLoad& ureg, T* srcAddr, AddrReg& areg, OPGEN_SITE)
{
    Detail::run::StartUnalignedLoad(OPGEN_REG_CALL, ureg, srcAddr, areg.bytes);
}

template <typename T = DefaultType, typename U>
void LoadUnAlign(U& dst, UnalignRegForLoad& ureg, T* srcAddr, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    Detail::run::LoadUnaligned(OPGEN_REG_CALL, *dst.reg, ureg, srcAddr, 0, Detail::run::VECTOR_BYTES);
}

template <typename T = DefaultType, typename U>
void LoadUnAlign(U& dst, UnalignRegForLoad& ureg, T*& srcAddr, AddrReg& areg, uint32_t, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    Detail::run::LoadUnaligned(OPGEN_REG_CALL, *dst.reg, ureg, srcAddr, areg.bytes, Detail::run::VECTOR_BYTES);
}

template <typename T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U>
void LoadUnAlign(U& dst, UnalignRegForLoad& ureg, T*& srcAddr, uint32_t postUpdateStride, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    Detail::run::LoadUnaligned(OPGEN_REG_CALL, *dst.reg, ureg, srcAddr, 0, postUpdateStride * sizeof(T));
    Detail::Advance<postMode>(srcAddr, postUpdateStride * int64_t(sizeof(T)));
}

template <typename T = DefaultType, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U>
void StoreUnAlign(T*& dstAddr, U& src, UnalignRegForStore& ureg, uint32_t postUpdateStride, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    Detail::run::StoreUnaligned(OPGEN_REG_CALL, dstAddr, postUpdateStride * sizeof(T), *src.reg, ureg);
    Detail::Advance<postMode>(dstAddr, postUpdateStride * int64_t(sizeof(T)));
}

template <typename T>
void StoreUnAlign(T*& dstAddr, MaskReg& mask, UnalignRegForStore& ureg, OPGEN_SITE)
{
    static_assert(sizeof(T) == 2 || sizeof(T) == 4, "the lanes have 16 or 32 bits");
    Detail::run::StoreMask(OPGEN_REG_CALL, sizeof(T), dstAddr, 0, mask, &ureg);
    dstAddr += 32 / sizeof(T) / sizeof(T);
}

template <typename T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE>
void StoreUnAlignPost(T*& dstAddr, UnalignRegForStore& ureg, int32_t postUpdateStride, OPGEN_SITE)
{
    Detail::run::FinishUnalignedStore(OPGEN_REG_CALL, dstAddr, ureg);
    Detail::Advance<postMode>(dstAddr, postUpdateStride * int64_t(sizeof(T)));
}

template <typename T0 = DefaultType, typename T1, typename T2 = DefaultType, typename T3, typename T4>
void Gather(T3& dst, T1* baseAddr, T4& index, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T0, T3, Detail::NUMBERS);
    using Index = typename T4::ActualT;
    static_assert(sizeof(T1) == 1 ? sizeof(Lane) == 2 : Detail::SAME<Lane, T1>, "the register has the wrong dtype");
    static_assert(Detail::NAMES<T2, Index> && Detail::INDEXES<T1, Index>, "the indices have the wrong dtype");
    Detail::run::LoadIndexed(OPGEN_REG_CALL, sizeof(T1), sizeof(Index), *dst.reg, baseAddr, *index.reg, mask);
}

template <typename T = DefaultType, typename U, typename S>
void GatherB(U& dst, T* baseAddr, S& index, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    static_assert(Detail::SAME<typename S::ActualT, uint32_t>, "the indices have the wrong dtype");
    Detail::run::LoadIndexedBlocks(OPGEN_REG_CALL, sizeof(T), *dst.reg, baseAddr, *index.reg, mask);
}

template <typename T = DefaultType, typename U = DefaultType, typename S, typename V>
void Scatter(T* baseAddr, S& src, V& index, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, S, Detail::NUMBERS);
    using Index = typename V::ActualT;
    static_assert(Detail::NAMES<U, Index> && Detail::INDEXES<T, Index>, "the indices have the wrong dtype");
    Detail::run::StoreIndexed(OPGEN_REG_CALL, sizeof(T), sizeof(Index), baseAddr, *src.reg, *index.reg, mask);
}
