#include "kernels/kernel.hpp"

#include <boost/test/included/unit_test.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

/// Runs before any static initialiser, since one may already need the kernel.
[[gnu::constructor(101)]] void skip_an_unsupported_kernel() {
    constexpr int skipped = 77;
    const char* const requested = std::getenv("NIMBERS_KERNEL");
    for (const auto& choice : nimbers::detail::kernel_choices()) {
        if (requested == nullptr || choice.name != requested || choice.supported) continue;
        std::printf("skipped the kernel %s, which needs %s\n", requested, std::string{choice.needs}.c_str());
        std::exit(skipped);
    }
}

} // namespace

int main(int argc, char** argv) {
    return boost::unit_test::unit_test_main([] { return true; }, argc, argv);
}
