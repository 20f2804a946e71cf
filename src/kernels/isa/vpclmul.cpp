// AVX2 and VPCLMULQDQ: Zen 3, and Intel's desktop cores since Alder Lake.

#include "kernels/isa/ymm.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct YmmCarryless : Ymm {
    static Value multiply_even(Value a, Value b) { return _mm256_clmulepi64_epi128(a, b, 0x00); }
    static Value multiply_odd(Value a, Value b) { return _mm256_clmulepi64_epi128(a, b, 0x11); }
};

struct Vpclmul : ShuffleIsa<Xmm, YmmCarryless> {
    /// An estimate: the recursion is quicker than on `avx2`, and the bit matrices are not.
    static constexpr size_t least_by_residues = 1 << 16;
};

} // namespace

constinit const Kernel vpclmul_kernel = assemble_kernel<Vpclmul>();

} // namespace nimbers::detail
