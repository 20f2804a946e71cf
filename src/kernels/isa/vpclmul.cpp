// AVX2 and VPCLMULQDQ: Zen 3, and Intel's desktop cores since Alder Lake.

#include "kernels/isa/permuted_basis.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct YmmCarryless : Ymm {
    static Value multiply_even(Value a, Value b) { return _mm256_clmulepi64_epi128(a, b, 0x00); }
    static Value multiply_odd(Value a, Value b) { return _mm256_clmulepi64_epi128(a, b, 0x11); }
    static Value straddle(Value a, Value b) { return _mm256_alignr_epi8(b, a, 8); }
};

struct Vpclmul : ShuffleIsa<Xmm, YmmCarryless> {
    using Basis = ShuffledBasis<Ymm, PermutedBasis>;
    /// Measured on a Zen 5.
    static constexpr size_t least_by_series = 1 << 15;
};

} // namespace

constinit const Kernel vpclmul_kernel = assemble_kernel<Vpclmul>();

} // namespace nimbers::detail
