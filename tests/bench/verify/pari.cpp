#include <benchmark/benchmark.h>

#include <pari/pari.h>

#include <string>

namespace nimbers::bench {
namespace {

/// Runs a loop in the GP language over `all`, the elements of the field, which are made beforehand. The loop gives
/// the number of counterexamples among `points` points, and an iteration is one point.
void loop_in_gp(benchmark::State& state, int bits, const char* loop, std::int64_t points) {
    pari_init_opts(std::size_t{1} << 27, 0, INIT_DFTm | INIT_noINTGMPm);
    const std::string size = "2^" + std::to_string(bits);
    gp_read_str(("g = ffprimroot(ffgen(" + size + ")); all = concat([0*g], powers(g, " + size + " - 2));").c_str());
    const pari_sp top = avma;
    while (state.KeepRunningBatch(points)) {
        if (gequal0(gp_read_str(loop)) == 0) state.SkipWithError("not proved");
        set_avma(top);
    }
    pari_close_opts(INIT_DFTm | INIT_noINTGMPm);
}

BENCHMARK_CAPTURE(loop_in_gp, , 8,
                  "my(n = 0); foreach(all[101..108], x, foreach(all, y, foreach(all, z, "
                  "if((x*y)*z != x*(y*z), n++)))); n",
                  8 << 16)
    ->Name("associativity_point/pari/8");
BENCHMARK_CAPTURE(loop_in_gp, , 16,
                  "my(n = 0); foreach(all[101..108], x, foreach(all, y, if(x*(x+y) != x*x + x*y, n++))); n", 8 << 16)
    ->Name("distributivity_point/pari/16");
BENCHMARK_CAPTURE(loop_in_gp, , 16,
                  "my(n = 0); foreach(all[2..#all], t, if(trace(t + 1/t) == 1, n++)); 65535 - 2*n != -449", 1 << 16)
    ->Name("kloosterman_point/pari/16");

} // namespace
} // namespace nimbers::bench
