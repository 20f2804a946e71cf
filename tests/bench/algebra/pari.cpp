#include <benchmark/benchmark.h>

#include <string>

#include <pari/pari.h>

namespace nimbers::bench {
namespace {

/// Times question(a, generator, group order) in PARI's own field of so many bits, with that order factored beforehand.
template <class Question>
void time_in_pari(benchmark::State& state, Question question, bool needs_generator = false) {
    constexpr ulong options = INIT_DFTm | INIT_noINTGMPm | INIT_noIMTm;
    pari_init_opts(std::size_t{1} << 28, 1 << 20, options);
    gp_read_str("addprimes([59649589127497217, 1238926361552897, 7455602825647884208337395736200454918783366342657])");
    gp_read_str(("bits = " + std::to_string(state.range(0))).c_str());
    gp_read_str("group = [2^bits - 1, matreduce(matconcat(vector(logint(bits, 2), k, factor(2^2^(k - 1) + 1))~))]");
    gp_read_str("t = ffgen([2, bits]); g = t");
    if (needs_generator) gp_read_str("while(fforder(g, group) != group[1], g = random(t))");
    GEN group = gp_read_str("group");
    GEN generator = gp_read_str("g");
    GEN a = gp_read_str("random(t)");
    const pari_sp top = avma;
    for (auto _ : state) {
        benchmark::DoNotOptimize(question(a, generator, group));
        set_avma(top);
    }
    pari_close_opts(options);
}

void pari_order(benchmark::State& state) {
    time_in_pari(state, [](GEN a, GEN, GEN group) { return FF_order(a, group); });
}

void pari_minimal_polynomial(benchmark::State& state) {
    time_in_pari(state, [](GEN a, GEN, GEN) { return FF_minpoly(a); });
}

void pari_logarithm(benchmark::State& state) {
    time_in_pari(state, FF_log, true);
}

BENCHMARK(pari_order)->Name("order/pari")->Arg(1024);
BENCHMARK(pari_minimal_polynomial)->Name("minimal_polynomial/pari")->Arg(1024);
BENCHMARK(pari_logarithm)->Name("first_logarithm/pari")->Arg(64)->Arg(128)->Iterations(1);

} // namespace
} // namespace nimbers::bench
