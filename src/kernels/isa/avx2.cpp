// AVX2, with carry-less products of one segment at a time: Haswell to Comet Lake, and Zen to Zen 2.

#include "kernels/isa/ymm.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct YmmByHalves : Ymm {
    static Value multiply_even(Value a, Value b) {
        return _mm256_set_m128i(Xmm::multiply_even(high(a), high(b)), Xmm::multiply_even(low(a), low(b)));
    }
    static Value multiply_odd(Value a, Value b) {
        return _mm256_set_m128i(Xmm::multiply_odd(high(a), high(b)), Xmm::multiply_odd(low(a), low(b)));
    }
};

/// A reduction is two carry-less products in a row, between which the halves need not be put together.
struct LanesByHalves : VectorLanes<YmmByHalves> {
    NIMBERS_INLINE static Value reduce(const Wide& a) {
        return _mm256_set_m128i(VectorLanes<Xmm>::reduce({Ymm::high(a.even), Ymm::high(a.odd)}),
                                VectorLanes<Xmm>::reduce({Ymm::low(a.even), Ymm::low(a.odd)}));
    }
};

struct Avx2 : ShuffleIsa<Xmm, YmmByHalves> {
    using Lanes = LanesByHalves;
    /// Plain arrays are nearly all carry-less products, so that long vectors would only have to be taken apart.
    using ArrayLanes = VectorLanes<Xmm>;
};

} // namespace

constinit const Kernel avx2_kernel = assemble_kernel<Avx2>();

} // namespace nimbers::detail
