#include "kernels/digits/wide_vectors.hpp"

#include <cstdlib>
#include <string_view>

namespace nimbers::detail {

#if defined(__x86_64__)

bool detect_wide_vectors() noexcept {
    const char* const kernel = std::getenv("NIMBERS_KERNEL");
    if (kernel != nullptr && std::string_view{kernel} == "portable") return false;
    __builtin_cpu_init(); // In case this runs before the constructors of static objects have.
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

#endif

} // namespace nimbers::detail
