#include <nimbers/kernels/selection.hpp>

#include "kernels/binary/tables.hpp"
#include "kernels/digits/wide_vectors.hpp"
#include "kernels/kernel.hpp"

#include <nimbers/core/errors.hpp>

#include <algorithm>
#include <cstdlib>
#include <string>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace nimbers {
namespace detail {
namespace {

const Kernel& requested_kernel() {
    const char* const variable = std::getenv("NIMBERS_KERNEL");
    const std::string name = variable != nullptr ? variable : "";
    std::string cause = "is no kernel of this build";
    for (const KernelChoice& choice : kernel_choices()) {
        if (choice.supported && (name.empty() || name == choice.name)) return *choice.kernel;
        if (name == choice.name) cause = "needs " + std::string{choice.needs} + ", which this CPU cannot run";
    }
    std::string offer;
    for (const std::string_view supported : supported_kernels()) offer.append(offer.empty() ? "" : ", ") += supported;
    throw Error{"NIMBERS_KERNEL=" + name + " " + cause + "\nunset it, or choose from: " + offer};
}

KernelChoice choice_in_use() {
    const auto choices = kernel_choices();
    const auto found = std::ranges::find(choices, &kernel(), &KernelChoice::kernel);
    return found != choices.end() ? *found : KernelChoice{"emulated", &kernel(), "", true};
}

} // namespace

constinit std::atomic<const WordKernel*> active_kernel{nullptr};
constinit std::atomic<VectorWidth> active_vector_width{VectorWidth::unknown};

std::vector<KernelChoice> kernel_choices() {
    const KernelChoice portable{"portable", &portable_kernel, "", true};
#if defined(__x86_64__)
    // Each test covers every flag in kernels.cmake. The built-in also asks whether the system saves wide registers.
    __builtin_cpu_init();
    const bool pclmul =
        __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1");
    const bool avx2 = pclmul && __builtin_cpu_supports("avx") && __builtin_cpu_supports("avx2");
    const bool vpclmul = avx2 && __builtin_cpu_supports("vpclmulqdq");
    const bool avx512 = vpclmul && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                        __builtin_cpu_supports("gfni");
    const bool fma = __builtin_cpu_supports("fma");
    return {{"avx512", &avx512_kernel, "AVX-512 (F, BW, VL and VBMI), GFNI and VPCLMULQDQ", avx512, fma},
            {"vpclmul", &vpclmul_kernel, "AVX2 and VPCLMULQDQ", vpclmul, fma},
            {"avx2", &avx2_kernel, "AVX2 and PCLMULQDQ", avx2, fma},
            {"pclmul", &pclmul_kernel, "SSE4.1 and PCLMULQDQ", pclmul},
            portable};
#elif defined(__aarch64__)
#if defined(__linux__)
    const bool pmull = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#elif defined(__ARM_FEATURE_AES)
    const bool pmull = true;
#else
    const bool pmull = false;
#endif
    return {{"pmull", &pmull_kernel, "NEON and PMULL", pmull}, portable};
#else
    return {portable};
#endif
}

const WordKernel& choose_kernel() {
    const Kernel& requested = requested_kernel();
    prepare_tables();
    const WordKernel* earlier = nullptr;
    return active_kernel.compare_exchange_strong(earlier, &requested) ? requested : *earlier;
}

VectorWidth find_vector_width() noexcept {
    try {
        if (!choice_in_use().wide_vectors) return active_vector_width = VectorWidth::narrow;
#if defined(__x86_64__)
        if (__builtin_cpu_supports("avx512f")) return active_vector_width = VectorWidth::widest;
#endif
        return active_vector_width = VectorWidth::wide;
    } catch (const std::exception&) {
        return active_vector_width = VectorWidth::narrow;
    }
}

void use_kernel(const Kernel& chosen) {
    prepare_tables();
    active_kernel = &chosen;
    active_vector_width = VectorWidth::unknown;
}

} // namespace detail

std::string_view kernel_name() {
    return detail::choice_in_use().name;
}

std::vector<std::string_view> supported_kernels() {
    std::vector<std::string_view> names;
    for (const detail::KernelChoice& choice : detail::kernel_choices()) {
        if (choice.supported) names.push_back(choice.name);
    }
    return names;
}

} // namespace nimbers
