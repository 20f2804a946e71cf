// SSE4.1 and PCLMULQDQ: x86 since Westmere.

#include "kernels/isa/xmm.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {

constinit const Kernel pclmul_kernel = assemble_kernel<ShuffleIsa<Xmm, Xmm>>();

} // namespace nimbers::detail
