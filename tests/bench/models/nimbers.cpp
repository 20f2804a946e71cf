#include <nimbers/field.hpp>
#include <nimbers/models.hpp>

#include "bench/models/moduli.hpp"

#include <benchmark/benchmark.h>

namespace nimbers::bench {
namespace {

PolynomialField binary_field(long degree) {
    std::vector<int> coefficients(static_cast<std::size_t>(degree) + 1);
    for (const long exponent : modulus_exponents(degree)) coefficients[static_cast<std::size_t>(exponent)] = 1;
    return PolynomialField{Polynomial{PrimeField{2}, coefficients}};
}

std::vector<Element> random_residues(const Field& field, std::size_t count) {
    std::mt19937_64 generator;
    std::vector<Element> elements;
    while (elements.size() < count) elements.push_back(field.random(generator));
    return elements;
}

/// A field takes its tables with it, so each round starts from nothing, and also proves the modulus irreducible.
void build_isomorphism(benchmark::State& state) {
    for (auto _ : state) benchmark::DoNotOptimize(embed(binary_field(state.range(0)), Tower{2}));
}

void apply_isomorphism(benchmark::State& state) {
    const Embedding f = embed(binary_field(state.range(0)), Tower{2});
    const std::vector<Element> elements = random_residues(f.source(), 256);
    while (state.KeepRunningBatch(std::ssize(elements))) benchmark::DoNotOptimize(f(elements));
}

void residue_product(benchmark::State& state) {
    std::vector<Element> elements = random_residues(binary_field(state.range(0)), 256);
    while (state.KeepRunningBatch(128)) {
        for (std::size_t i = 0; i < 128; ++i) elements[i] *= elements[128 + i];
    }
}

BENCHMARK(build_isomorphism)->Name("build_isomorphism/nimbers")->Arg(256)->Arg(1024)->Arg(4096);
BENCHMARK(apply_isomorphism)->Name("apply_isomorphism/nimbers")->Arg(8)->Arg(64)->Arg(128)->Arg(1024);
BENCHMARK(residue_product)->Name("binary_residue_product/nimbers")->Arg(8)->Arg(64)->Arg(128)->Arg(571)->Arg(4096);

} // namespace
} // namespace nimbers::bench
