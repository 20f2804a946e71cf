// Tables as CSV on one thread, beside merely printing, copying or parsing the same text. The size is the number of
// rows.

#include <nimbers/core.hpp>
#include <nimbers/tables.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <vector>

namespace nimbers::bench {
namespace {

class DiscardingBuffer : public std::streambuf {
    std::streamsize xsputn(const char*, std::streamsize count) override { return count; }
};

/// Copies into memory that is already there.
class CopyingBuffer : public std::streambuf {
public:
    explicit CopyingBuffer(std::string& memory) : next_{memory.data()} {}

private:
    std::streamsize xsputn(const char* text, std::streamsize count) override {
        next_ = std::copy_n(text, count, next_);
        return count;
    }

    char* next_;
};

/// A table from some row and column on.
struct Square {
    const char* kind;
    Notation notation = Notation::decimal;
    std::int64_t first = 0;

    TableWindow window(std::int64_t side) const { return {{first, first + side - 1}, {first, first + side - 1}}; }

    void write(std::ostream& out, std::int64_t side) const {
        set_thread_count(1);
        write_table(out, Table{kind}, window(side), {TableFormat::csv, false, notation});
    }

    std::string text(std::int64_t side) const {
        std::ostringstream out;
        write(out, side);
        return std::move(out).str();
    }
};

constexpr Square products{"mul"};
constexpr Square powers{"pow2"};
constexpr Square hexadecimal_powers{"pow2", Notation::hexadecimal};
constexpr Square far_powers{"pow2", Notation::hexadecimal, 16'000'000};

std::vector<std::uint64_t> parse_words(std::string_view text) {
    std::vector<std::uint64_t> words;
    for (const char *at = text.data(), *end = at + text.size(); at < end; ++at) {
        at = std::from_chars(at, end, words.emplace_back()).ptr;
    }
    return words;
}

void write_products(benchmark::State& state) {
    DiscardingBuffer buffer;
    std::ostream out{&buffer};
    for ([[maybe_unused]] auto round : state) products.write(out, state.range(0));
}

void print_words(benchmark::State& state) {
    const std::string expected = products.text(state.range(0));
    const std::vector<std::uint64_t> words = parse_words(expected);
    std::string text = expected;
    for ([[maybe_unused]] auto round : state) {
        char* at = text.data();
        for (const std::uint64_t word : words) {
            at = std::to_chars(at, text.data() + text.size(), word).ptr;
            *at++ = ',';
        }
        benchmark::DoNotOptimize(text.data());
        benchmark::ClobberMemory();
    }
}

void write_to_memory(benchmark::State& state, const Square& square) {
    std::string memory = square.text(state.range(0));
    for ([[maybe_unused]] auto round : state) {
        CopyingBuffer buffer{memory};
        std::ostream out{&buffer};
        square.write(out, state.range(0));
    }
}

void copy_to_memory(benchmark::State& state, const Square& square) {
    const std::string text = square.text(state.range(0));
    std::string memory = text;
    for ([[maybe_unused]] auto round : state) {
        CopyingBuffer buffer{memory};
        std::ostream{&buffer} << text;
        benchmark::ClobberMemory();
    }
}

void check_csv(benchmark::State& state) {
    const std::string text = products.text(state.range(0));
    for ([[maybe_unused]] auto round : state) {
        std::istringstream in{text};
        if (check_table(in, Table{"mul"}).wrong != 0) state.SkipWithError("the table does not match");
    }
}

void parse_csv(benchmark::State& state) {
    const std::string text = products.text(state.range(0));
    for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(parse_words(text).back());
}

BENCHMARK(write_products)->Name("table_mul/nimbers")->Arg(4096);
BENCHMARK(print_words)->Name("table_mul/baseline")->Arg(4096);
BENCHMARK_CAPTURE(write_to_memory, , powers)->Name("table_pow2/nimbers")->Arg(1024);
BENCHMARK_CAPTURE(copy_to_memory, , powers)->Name("table_pow2/copy")->Arg(1024);
BENCHMARK_CAPTURE(write_to_memory, , hexadecimal_powers)->Name("table_pow2_hex/nimbers")->Arg(1024);
BENCHMARK_CAPTURE(copy_to_memory, , hexadecimal_powers)->Name("table_pow2_hex/copy")->Arg(1024);
BENCHMARK_CAPTURE(write_to_memory, , far_powers)->Name("table_pow2_far/nimbers")->Arg(8);
BENCHMARK_CAPTURE(copy_to_memory, , far_powers)->Name("table_pow2_far/copy")->Arg(8);
BENCHMARK(check_csv)->Name("check_mul/nimbers")->Arg(2048);
BENCHMARK(parse_csv)->Name("check_mul/baseline")->Arg(2048);

} // namespace
} // namespace nimbers::bench
