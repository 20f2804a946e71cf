#include "bench/algebra/inputs.hpp"

#include <NTL/GF2EXFactoring.h>
#include <NTL/GF2XFactoring.h>
#include <NTL/lzz_pXFactoring.h>
#include <NTL/mat_GF2E.h>
#include <NTL/mat_lzz_p.h>

namespace nimbers::bench {
namespace {

/// GF(2^64), with the sparse modulus that suits NTL best.
NTL::GF2EPush ntl_field() {
    return NTL::GF2EPush{NTL::BuildSparseIrred_GF2X(64)};
}

void ntl_polynomial_product(benchmark::State& state) {
    const NTL::GF2EPush field = ntl_field();
    const NTL::GF2EX f = NTL::random_GF2EX(state.range(0) + 1);
    const NTL::GF2EX g = NTL::random_GF2EX(state.range(0) + 1);
    NTL::GF2EX product;
    for (auto _ : state) NTL::mul(product, f, g);
}

void ntl_polynomial_gcd(benchmark::State& state) {
    const NTL::GF2EPush field = ntl_field();
    const NTL::GF2EX f = NTL::random_GF2EX(state.range(0) + 1);
    const NTL::GF2EX g = NTL::random_GF2EX(state.range(0) + 1);
    for (auto _ : state) benchmark::DoNotOptimize(NTL::GCD(f, g));
}

void ntl_polynomial_factors(benchmark::State& state) {
    const NTL::GF2EPush field = ntl_field();
    const auto from_seed = [&](int seed) {
        NTL::SetSeed(NTL::ZZ{seed});
        NTL::GF2EX f = NTL::random_GF2EX(state.range(0));
        NTL::SetCoeff(f, state.range(0));
        return f;
    };
    time_factoring(state, from_seed, [](const NTL::GF2EX& f) { benchmark::DoNotOptimize(NTL::CanZass(f)); });
}

void ntl_determinant(benchmark::State& state) {
    const NTL::GF2EPush field = ntl_field();
    const NTL::mat_GF2E a = NTL::random_mat_GF2E(state.range(0), state.range(0));
    for (auto _ : state) benchmark::DoNotOptimize(NTL::determinant(a));
}

void ntl_matrix_product(benchmark::State& state) {
    const NTL::GF2EPush field = ntl_field();
    const NTL::mat_GF2E a = NTL::random_mat_GF2E(state.range(0), state.range(0));
    NTL::mat_GF2E product;
    for (auto _ : state) NTL::mul(product, a, a);
}

template <class Polynomial>
struct NtlPolynomials {
    static Polynomial polynomial(std::uint64_t p, const std::vector<std::uint64_t>& digits) {
        if (p != 2) NTL::zz_p::init(static_cast<long>(p));
        Polynomial f;
        for (long i = std::ssize(digits); i-- > 0;) NTL::SetCoeff(f, i, static_cast<long>(digits[i]));
        return f;
    }
    static void product(const Polynomial& f, const Polynomial& g) { benchmark::DoNotOptimize(f * g); }
    static void gcd(const Polynomial& f, const Polynomial& g) { benchmark::DoNotOptimize(NTL::GCD(f, g)); }
    static void factor(const Polynomial& f) { benchmark::DoNotOptimize(NTL::CanZass(f)); }
};

void ntl_prime_determinant(benchmark::State& state, std::uint64_t p, const std::vector<std::uint64_t>& entries) {
    NTL::zz_p::init(static_cast<long>(p));
    const long side = state.range(0);
    NTL::mat_zz_p a{NTL::INIT_SIZE, side, side};
    for (long i = 0; i < side * side; ++i) a[i / side][i % side] = static_cast<long>(entries[i]);
    for (auto _ : state) benchmark::DoNotOptimize(NTL::determinant(a));
}

const bool ntl_jobs = add_polynomial_jobs<NtlPolynomials<NTL::GF2X>>("ntl", 2) &&
                      add_polynomial_jobs<NtlPolynomials<NTL::zz_pX>>("ntl", mersenne_prime) &&
                      add_determinant_jobs("ntl", ntl_prime_determinant);

BENCHMARK(ntl_polynomial_gcd)->Name("polynomial_gcd/ntl")->Arg(1 << 14);
BENCHMARK(ntl_polynomial_product)->Name("polynomial_product/ntl")->Arg(64)->Arg(1024)->Arg(1 << 14);
BENCHMARK(ntl_polynomial_factors)->Name("polynomial_factors/ntl")->Arg(128);
BENCHMARK(ntl_determinant)->Name("determinant/ntl")->Arg(256);
BENCHMARK(ntl_matrix_product)->Name("matrix_product/ntl")->Arg(256);

} // namespace
} // namespace nimbers::bench
