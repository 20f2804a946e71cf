// AVX2 and VPCLMULQDQ: Zen 3, and Intel's desktop cores since Alder Lake.

#include "kernels/isa/ymm.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct YmmCarryless : Ymm {
    static Value multiply_even(Value a, Value b) { return _mm256_clmulepi64_epi128(a, b, 0x00); }
    static Value multiply_odd(Value a, Value b) { return _mm256_clmulepi64_epi128(a, b, 0x11); }
};

} // namespace

constinit const Kernel vpclmul_kernel = assemble_kernel<ShuffleIsa<Xmm, YmmCarryless>>();

} // namespace nimbers::detail
