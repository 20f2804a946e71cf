#include "bench/models/moduli.hpp"

#include <NTL/GF2E.h>
#include <benchmark/benchmark.h>

namespace nimbers::bench {
namespace {

void ntl_residue_product(benchmark::State& state) {
    NTL::GF2X modulus;
    for (const long exponent : modulus_exponents(state.range(0))) SetCoeff(modulus, exponent);
    const NTL::GF2EPush context{modulus};
    std::vector<NTL::GF2E> elements(256);
    for (NTL::GF2E& a : elements) random(a);
    while (state.KeepRunningBatch(128)) {
        for (std::size_t i = 0; i < 128; ++i) elements[i] *= elements[128 + i];
    }
}

BENCHMARK(ntl_residue_product)->Name("binary_residue_product/ntl")->Arg(8)->Arg(64)->Arg(128)->Arg(571)->Arg(4096);

} // namespace
} // namespace nimbers::bench
