#include <benchmark/benchmark.h>

#include <string>

#include <pari/pari.h>

namespace nimbers::bench {
namespace {

/// Times a question in the GP language, after a line that makes its operands of size n from the generator t.
void time_in_gp(benchmark::State& state, const char* operands, const char* question) {
    constexpr ulong options = INIT_DFTm | INIT_noINTGMPm | INIT_noIMTm;
    pari_init_opts(std::size_t{1} << 28, 1 << 16, options);
    gp_read_str(
        ("t = ffgen(Mod(1, 2) * (x^64 + x^4 + x^3 + x + 1), 't); n = " + std::to_string(state.range(0))).c_str());
    gp_read_str(operands);
    const pari_sp top = avma;
    for (auto _ : state) {
        benchmark::DoNotOptimize(gp_read_str(question));
        set_avma(top);
    }
    pari_close_opts(options);
}

/// By the Hessenberg form, since the default is far slower.
void pari_characteristic_polynomial(benchmark::State& state) {
    time_in_gp(state, "a = matrix(n, n, i, j, random(t))", "charpoly(a, , 2)");
}

void pari_resultant(benchmark::State& state) {
    time_in_gp(state, "f = random(t * x^n); g = random(t * x^n)", "polresultant(f, g)");
}

BENCHMARK(pari_characteristic_polynomial)->Name("characteristic_polynomial/pari")->Arg(256);
BENCHMARK(pari_resultant)->Name("resultant/pari")->Arg(4096);

} // namespace
} // namespace nimbers::bench
