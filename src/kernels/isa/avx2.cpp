// AVX2, with carry-less products of one segment at a time: Haswell to Comet Lake, and Zen to Zen 2.

#include "kernels/isa/permuted_basis.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct Avx2 : ShuffleIsa<Xmm, Ymm, Xmm> {
    using Basis = ShuffledBasis<Ymm, PermutedBasis>;
};

} // namespace

constinit const Kernel avx2_kernel = assemble_kernel<Avx2>();

} // namespace nimbers::detail
