// Everything is random over GF(2^64), and a size is a side or a degree.

#include <nimbers/algebra.hpp>

#include <benchmark/benchmark.h>

#include <random>

namespace nimbers::bench {
namespace {

std::vector<std::uint64_t> random_labels(std::int64_t count) {
    static std::mt19937_64 generator;
    std::vector<std::uint64_t> labels(count);
    for (std::uint64_t& label : labels) label = generator();
    return labels;
}

void time_characteristic_polynomial(benchmark::State& state) {
    std::vector<std::vector<std::uint64_t>> rows(state.range(0));
    for (auto& row : rows) row = random_labels(state.range(0));
    const Matrix a{NimField{6}, rows};
    for (auto _ : state) benchmark::DoNotOptimize(characteristic_polynomial(a));
}

void time_resultant(benchmark::State& state) {
    const Polynomial f{NimField{6}, random_labels(state.range(0) + 1)};
    const Polynomial g{NimField{6}, random_labels(state.range(0) + 1)};
    for (auto _ : state) benchmark::DoNotOptimize(resultant(f, g));
}

BENCHMARK(time_characteristic_polynomial)->Name("characteristic_polynomial/nimbers")->Arg(256);
BENCHMARK(time_resultant)->Name("resultant/nimbers")->Arg(4096);

} // namespace
} // namespace nimbers::bench
