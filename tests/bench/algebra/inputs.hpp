#pragma once

// The jobs over prime fields, and the inputs that every contender gets. A job's size is a degree or a side.

#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace nimbers::bench {

inline constexpr std::uint64_t mersenne_prime = 2147483647;
inline constexpr std::uint64_t fermat_prime = 65537;

inline std::vector<std::uint64_t> random_digits(std::uint64_t p, std::int64_t count, int seed = 0) {
    std::mt19937_64 generator(seed);
    std::vector<std::uint64_t> digits(count);
    for (std::uint64_t& digit : digits) digit = generator() % p;
    return digits;
}

inline std::vector<std::uint64_t> monic_digits(std::uint64_t p, std::int64_t degree, int seed) {
    std::vector<std::uint64_t> digits = random_digits(p, degree, seed);
    digits.push_back(1);
    return digits;
}

/// The time to factor depends on the factors, so it is the mean over a few polynomials, the same in each repetition.
template <class Make, class Factor>
void time_factoring(benchmark::State& state, Make from_seed, Factor factor) {
    const std::array polynomials{from_seed(0), from_seed(1), from_seed(2), from_seed(3)};
    while (state.KeepRunningBatch(std::ssize(polynomials))) {
        for (const auto& f : polynomials) factor(f);
    }
}

/// Registers the jobs on polynomials over GF(p). A `Contender` has polynomial(p, digits), product, gcd and factor.
template <class Contender>
bool add_polynomial_jobs(const std::string& name, std::uint64_t p) {
    const auto add = [&](const char* job, auto run) {
        return benchmark::RegisterBenchmark(((p == 2 ? "gf2_" : "mersenne_") + (job + ('/' + name))).c_str(), run);
    };
    const auto input = [p](const benchmark::State& state, int seed) {
        return Contender::polynomial(p, monic_digits(p, state.range(0), seed));
    };
    const auto on_two = [input](auto operation) {
        return [=](benchmark::State& state) {
            const auto f = input(state, 1);
            const auto g = input(state, 2);
            for (auto _ : state) operation(f, g);
        };
    };
    add("product", on_two(Contender::product))->Arg(1000)->Arg(p == 2 ? 1 << 16 : 1 << 14)->Arg(1 << 20);
    add("gcd", on_two(Contender::gcd))->Arg(1000)->Arg(1 << 14);
    add("factors", [input](benchmark::State& state) {
        time_factoring(
            state, [&](int seed) { return input(state, seed); }, Contender::factor);
    })->Arg(p == 2 ? 2000 : 512);
    return true;
}

/// Registers the determinants. time(state, p, entries) times one.
template <class Time>
bool add_determinant_jobs(const std::string& name, Time time) {
    for (const std::uint64_t p : {mersenne_prime, fermat_prime}) {
        const std::string job = (p == mersenne_prime ? "mersenne_determinant/" : "fermat_determinant/") + name;
        benchmark::RegisterBenchmark(job.c_str(), [=](benchmark::State& state) {
            time(state, p, random_digits(p, state.range(0) * state.range(0)));
        })->Arg(512);
    }
    return true;
}

} // namespace nimbers::bench
