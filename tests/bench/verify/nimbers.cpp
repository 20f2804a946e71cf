#include <nimbers/core.hpp>
#include <nimbers/expression.hpp>
#include <nimbers/verify.hpp>

#include <benchmark/benchmark.h>

namespace nimbers::bench {
namespace {

/// An iteration is one point, so that the time compares with that of a loop over fewer points.
void search_on_one_thread(benchmark::State& state, const char* identity, const char* field_name, std::int64_t points) {
    set_thread_count(1);
    const Field field = parse_field(field_name);
    while (state.KeepRunningBatch(points)) {
        if (verify(identity, field, {.exhaustive = true}).verdict != Verdict::proved) state.SkipWithError("not proved");
    }
}

void reach_a_verdict(benchmark::State& state, const char* identity, const char* field_name) {
    const Field field = parse_field(field_name);
    while (state.KeepRunning()) benchmark::DoNotOptimize(verify(identity, field).verdict);
}

void count_on_one_thread(benchmark::State& state, const char* count, const char* field_name, std::int64_t points) {
    set_thread_count(1);
    const Field field = parse_field(field_name);
    while (state.KeepRunningBatch(points)) benchmark::DoNotOptimize(Expression{count}.evaluate_label(field));
}

BENCHMARK_CAPTURE(count_on_one_thread, , "count(trace(t + 1/t) == 1, t)", "GF(2^16)", std::int64_t{1} << 16)
    ->Name("kloosterman_point/nimbers/16");
BENCHMARK_CAPTURE(search_on_one_thread, , "(x*y)*z == x*(y*z)", "GF(256)", std::int64_t{1} << 24)
    ->Name("associativity_point/nimbers/8");
BENCHMARK_CAPTURE(search_on_one_thread, , "x*(x+y) == x*x + x*y", "GF(2^16)", std::int64_t{1} << 32)
    ->Name("distributivity_point/nimbers/16");

BENCHMARK_CAPTURE(reach_a_verdict, , "x - 1/(1/x + 1/(1/y - x)) == x*y*x", "nim")->Name("verify_hua/nimbers/tower");
BENCHMARK_CAPTURE(reach_a_verdict, , "trace(x^2*y) == trace(x*sqrt(y))", "GF(2^64)")->Name("verify_trace/nimbers/64");
BENCHMARK_CAPTURE(reach_a_verdict, , "norm(x^2 + x + [2^62]) == 1", "GF(2^64)")->Name("refute_norm/nimbers/64");

} // namespace
} // namespace nimbers::bench
