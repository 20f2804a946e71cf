// NTL has no characteristic polynomial of a matrix over this field.

#include <NTL/GF2EX.h>
#include <NTL/GF2XFactoring.h>
#include <benchmark/benchmark.h>

namespace nimbers::bench {
namespace {

void ntl_resultant(benchmark::State& state) {
    const NTL::GF2EPush field{NTL::BuildSparseIrred_GF2X(64)};
    const NTL::GF2EX f = NTL::random_GF2EX(state.range(0) + 1);
    const NTL::GF2EX g = NTL::random_GF2EX(state.range(0) + 1);
    for (auto _ : state) benchmark::DoNotOptimize(NTL::resultant(f, g));
}

BENCHMARK(ntl_resultant)->Name("resultant/ntl")->Arg(4096);

} // namespace
} // namespace nimbers::bench
