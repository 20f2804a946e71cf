// Dense transfinite nimbers beside a PolynomialField of the same degree whose modulus is dense.

#include <nimbers/algebra.hpp>
#include <nimbers/models.hpp>
#include <nimbers/ordinals.hpp>

#include <benchmark/benchmark.h>

#include <random>

namespace nimbers::bench {
namespace {

std::pair<TransfiniteNimber, TransfiniteNimber> dense_ordinals(long degree) {
    const OrdinalField field{degree};
    std::mt19937_64 generator;
    return {field.ordinal(field.random(generator)), field.ordinal(field.random(generator))};
}

std::pair<Element, Element> dense_residues(long degree) {
    const PolynomialField field{minimal_polynomial(dense_ordinals(degree).first)};
    std::mt19937_64 generator;
    return {field.random(generator), field.random(generator)};
}

template <auto operands>
void chain_of_products(benchmark::State& state) {
    auto [a, b] = operands(state.range(0));
    for (auto _ : state) a *= b;
    benchmark::DoNotOptimize(a);
}

template <auto operands>
void chain_of_inverses(benchmark::State& state) {
    auto [a, b] = operands(state.range(0));
    a = inverse(a); // Makes the tables.
    for (auto _ : state) a = inverse(a) + b;
    benchmark::DoNotOptimize(a);
}

BENCHMARK(chain_of_products<dense_ordinals>)->Name("dense_product/ordinals")->Arg(1260)->Arg(237820);
BENCHMARK(chain_of_products<dense_residues>)->Name("dense_product/residues")->Arg(1260);
BENCHMARK(chain_of_inverses<dense_ordinals>)->Name("dense_inverse/ordinals")->Arg(1260)->Arg(237820);
BENCHMARK(chain_of_inverses<dense_residues>)->Name("dense_inverse/residues")->Arg(1260);

} // namespace
} // namespace nimbers::bench
