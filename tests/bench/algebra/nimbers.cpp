// Beside the jobs of inputs.hpp, polynomials and matrices are over GF(2^64). An element's size is its bits.

#include "bench/algebra/inputs.hpp"
#include "bench/baseline.hpp"

#include <nimbers/algebra.hpp>

#include <benchmark/benchmark.h>

#include <bit>
#include <random>

namespace nimbers::bench {
namespace {

std::vector<Element> random_elements(const Field& field, std::int64_t count) {
    static std::mt19937_64 generator;
    std::vector<Element> elements;
    while (std::ssize(elements) < count) elements.push_back(field.random(generator));
    return elements;
}

Polynomial random_polynomial(std::int64_t degree) {
    return {NimField{6}, random_elements(NimField{6}, degree + 1)};
}

Matrix random_matrix(std::int64_t side) {
    std::vector<std::vector<Element>> rows;
    while (std::ssize(rows) < side) rows.push_back(random_elements(NimField{6}, side));
    return {NimField{6}, rows};
}

NimField field_of_bits(const benchmark::State& state) {
    return NimField{std::countr_zero(static_cast<std::uint64_t>(state.range(0)))};
}

void polynomial_product(benchmark::State& state) {
    const Polynomial f = random_polynomial(state.range(0));
    const Polynomial g = random_polynomial(state.range(0));
    for (auto _ : state) benchmark::DoNotOptimize(f * g);
}

void polynomial_gcd(benchmark::State& state) {
    const Polynomial f = random_polynomial(state.range(0));
    const Polynomial g = random_polynomial(state.range(0));
    for (auto _ : state) benchmark::DoNotOptimize(gcd(f, g));
}

void polynomial_factors(benchmark::State& state) {
    const auto from_seed = [&](int seed) {
        return Polynomial{NimField{6}, monic_digits(UINT64_MAX, state.range(0), seed)};
    };
    time_factoring(state, from_seed, [](const Polynomial& f) { benchmark::DoNotOptimize(factor(f)); });
}

void matrix_determinant(benchmark::State& state) {
    const Matrix a = random_matrix(state.range(0));
    for (auto _ : state) benchmark::DoNotOptimize(determinant(a));
}

void matrix_product(benchmark::State& state) {
    const Matrix a = random_matrix(state.range(0));
    for (auto _ : state) benchmark::DoNotOptimize(a * a);
}

void element_order(benchmark::State& state) {
    const Element a = random_elements(field_of_bits(state), 1).front();
    benchmark::DoNotOptimize(order(a)); // PARI is handed the factors of the group order too.
    for (auto _ : state) benchmark::DoNotOptimize(order(a));
}

void element_minimal_polynomial(benchmark::State& state) {
    const Element a = random_elements(field_of_bits(state), 1).front();
    for (auto _ : state) benchmark::DoNotOptimize(minimal_polynomial(a));
}

/// Logarithms of random elements to one base. The tables are made while the clock runs.
void logarithms(benchmark::State& state) {
    const Element base = primitive_element(field_of_bits(state));
    const std::vector<Element> targets = random_elements(base.field(), state.max_iterations);
    auto target = targets.begin();
    for (auto _ : state) benchmark::DoNotOptimize(log(*target++, base));
}

void logarithms_to_many_bases(benchmark::State& state) {
    const std::vector<Element> bases = random_elements(field_of_bits(state), state.max_iterations);
    std::vector<Element> targets = random_elements(field_of_bits(state), state.max_iterations);
    for (std::size_t i = 0; i < bases.size(); ++i) targets[i] = pow(bases[i], targets[i].label());
    auto base = bases.begin();
    auto target = targets.begin();
    for (auto _ : state) benchmark::DoNotOptimize(log(*target++, *base++));
}

/// One product, the unit in which the cost of a batch of logarithms is stated.
void baseline_product(benchmark::State& state) {
    std::mt19937_64 generator;
    std::vector<baseline::Word> words(4097);
    for (baseline::Word& word : words) word = generator();
    while (state.KeepRunningBatch(std::ssize(words) - 1)) {
        for (std::size_t i = 1; i < words.size(); ++i)
            benchmark::DoNotOptimize(baseline::multiply(words[i - 1], words[i]));
    }
}

struct OurPolynomials {
    static Polynomial polynomial(std::uint64_t p, const std::vector<std::uint64_t>& digits) {
        return {PrimeField{p}, digits};
    }
    static void product(const Polynomial& f, const Polynomial& g) { benchmark::DoNotOptimize(f * g); }
    static void gcd(const Polynomial& f, const Polynomial& g) { benchmark::DoNotOptimize(nimbers::gcd(f, g)); }
    static void factor(const Polynomial& f) { benchmark::DoNotOptimize(nimbers::factor(f)); }
};

Matrix square_matrix(std::uint64_t p, std::int64_t side, const std::vector<std::uint64_t>& entries) {
    std::vector<std::vector<std::uint64_t>> rows;
    for (auto row = entries.begin(); row != entries.end(); row += side) rows.emplace_back(row, row + side);
    return {PrimeField{p}, rows};
}

void prime_determinant(benchmark::State& state, std::uint64_t p, const std::vector<std::uint64_t>& entries) {
    const Matrix a = square_matrix(p, state.range(0), entries);
    for (auto _ : state) benchmark::DoNotOptimize(determinant(a));
}

void gf2_rank(benchmark::State& state) {
    const Matrix a = square_matrix(2, state.range(0), random_digits(2, state.range(0) * state.range(0)));
    for (auto _ : state) benchmark::DoNotOptimize(rank(a));
}

const bool our_jobs = add_polynomial_jobs<OurPolynomials>("nimbers", 2) &&
                      add_polynomial_jobs<OurPolynomials>("nimbers", mersenne_prime) &&
                      add_determinant_jobs("nimbers", prime_determinant);

BENCHMARK(gf2_rank)->Name("gf2_rank/nimbers")->Arg(2048);
BENCHMARK(polynomial_gcd)->Name("polynomial_gcd/nimbers")->Arg(1 << 14);
BENCHMARK(polynomial_product)->Name("polynomial_product/nimbers")->Arg(64)->Arg(1024)->Arg(1 << 14);
BENCHMARK(polynomial_factors)->Name("polynomial_factors/nimbers")->Arg(128);
BENCHMARK(matrix_determinant)->Name("determinant/nimbers")->Arg(256);
BENCHMARK(matrix_product)->Name("matrix_product/nimbers")->Arg(256);
BENCHMARK(element_order)->Name("order/nimbers")->Arg(1024);
BENCHMARK(element_minimal_polynomial)->Name("minimal_polynomial/nimbers")->Arg(1024);
BENCHMARK(logarithms)->Name("first_logarithm/nimbers")->Arg(64)->Arg(128)->Iterations(1);
BENCHMARK(logarithms)->Name("logarithm_batch/nimbers")->Arg(64)->Iterations(100'000);
BENCHMARK(logarithms_to_many_bases)->Name("logarithm_batch/nimbers_many_bases")->Arg(64)->Iterations(30'000);
BENCHMARK(baseline_product)->Name("logarithm_batch/baseline")->Arg(64);

} // namespace
} // namespace nimbers::bench
