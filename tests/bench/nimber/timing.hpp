#pragma once

// Every benchmark here is named job/contender/bits. One iteration is one operation on one element, so that the times
// of any two rows can be divided. Operands are random, independent of earlier results, and in the cache.

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace timing {

using Body = std::function<void(benchmark::State&)>;

/// How many operands a loop over words or an array has.
inline constexpr std::size_t array_length = 4096;

/// The sizes of the long products, in bits.
inline constexpr std::size_t long_sizes[] = {256, 512, 1024, 4096, 1 << 14, 1 << 16, 1 << 18, 1 << 20};
/// Too long for the baseline and the slower kernels.
inline constexpr std::size_t huge_sizes[] = {1 << 22, 1 << 24};
/// The sizes of the products of long elements.
inline constexpr std::size_t element_sizes[] = {1024, 4096, 1 << 14, 1 << 16};

inline void add(const std::string& job, const std::string& contender, std::size_t bits, Body body) {
    const std::string name = job + "/" + contender + "/" + std::to_string(bits);
    benchmark::RegisterBenchmark(name.c_str(), std::move(body));
}

/// `pass` does `count` operations.
template <class Pass>
void repeat(benchmark::State& state, std::size_t count, Pass pass) {
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(count))) {
        pass();
        benchmark::ClobberMemory();
    }
}

template <class T = std::uint64_t>
std::vector<T> random_words(std::size_t count, std::uint64_t seed) {
    std::mt19937_64 generator{seed};
    std::vector<T> words(count);
    for (T& word : words) {
        word = static_cast<T>(generator());
        if constexpr (sizeof(T) > 8) word = word << 64 | generator();
    }
    return words;
}

/// Times out[i] = operation(x[i], y[i]).
template <class T, class Operation>
void each_pair(benchmark::State& state, const std::vector<T>& x, const std::vector<T>& y, Operation operation) {
    std::vector<T> results = x;
    benchmark::DoNotOptimize(results.data());
    repeat(state, x.size(), [&, out = results.data(), a = x.data(), b = y.data(), count = x.size()] {
        for (std::size_t i = 0; i < count; ++i) out[i] = operation(a[i], b[i]);
    });
}

} // namespace timing
