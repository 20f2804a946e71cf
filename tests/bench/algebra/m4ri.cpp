#include "bench/algebra/inputs.hpp"

#include <m4ri/m4ri.h>

namespace nimbers::bench {
namespace {

/// M4RI eliminates in place, so it works on a copy, as we do. Its two methods are both timed.
void m4ri_rank(benchmark::State& state, bool by_four_russians) {
    const auto side = static_cast<rci_t>(state.range(0));
    const std::vector<std::uint64_t> entries = random_digits(2, std::int64_t{side} * side);
    mzd_t* const a = mzd_init(side, side);
    mzd_t* const copy = mzd_init(side, side);
    for (rci_t i = 0; i < side * side; ++i) mzd_write_bit(a, i / side, i % side, static_cast<BIT>(entries[i]));
    for (auto _ : state) {
        mzd_copy(copy, a);
        benchmark::DoNotOptimize(by_four_russians ? mzd_echelonize_m4ri(copy, 0, 0) : mzd_echelonize_pluq(copy, 0));
    }
    mzd_free(copy);
    mzd_free(a);
}

BENCHMARK_CAPTURE(m4ri_rank, russians, true)->Name("gf2_rank/m4ri")->Arg(2048);
BENCHMARK_CAPTURE(m4ri_rank, pluq, false)->Name("gf2_rank/m4ri")->Arg(2048);

} // namespace
} // namespace nimbers::bench
