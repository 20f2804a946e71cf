#include <nimbers/core.hpp>
#include <nimbers/field.hpp>

#include "bench/digits/ternary.hpp"
#include "field/access.hpp"

#include <bit>
#include <string>

namespace nimbers::bench {
namespace {

template <class Operation>
void nimbers_ternary(benchmark::State& state, Operation operation) {
    const long degree = state.range(0);
    const DigitField field{3, std::countr_zero(static_cast<unsigned long>(degree))};
    std::vector<Element> values(operand_count);
    for (std::size_t i = 0; i < operand_count; ++i) {
        values[i] = field.element(DigitGroup{3}.from_digits(ternary_digits(degree, i)));
    }
    time_pairs(state, [&](std::size_t i, std::size_t j) { benchmark::DoNotOptimize(operation(values[i], values[j])); });
}

template <class Operation>
void add_ternary_job(const std::string& job, Operation operation) {
    benchmark::RegisterBenchmark(("ternary_" + job + "/nimbers").c_str(), nimbers_ternary<Operation>, operation)
        ->Apply(ternary_degrees);
}

/// Labels of state.range(0) ternary digits.
template <class Operation>
void add_long_label_job(const std::string& job, Operation operation) {
    const auto run = [operation](benchmark::State& state) {
        const Integer a = DigitGroup{3}.from_digits(ternary_digits(state.range(0), 0));
        const Integer b = DigitGroup{3}.from_digits(ternary_digits(state.range(0), 1));
        for (auto _ : state) benchmark::DoNotOptimize(operation(a, b));
    };
    benchmark::RegisterBenchmark((job + "/nimbers").c_str(), run)->Arg(100'000)->Arg(1'000'000);
}

/// The operands of the batch operations under polynomials, matrices, tables and searches.
struct Batch {
    static constexpr std::size_t count = 1024;

    explicit Batch(const Field& field)
        : state{*detail::Access::parent(field).state}, labels(count), a{count * state.stride()}, b{a}, out{a} {
        std::mt19937_64 generator{1};
        for (detail::Storage* operand : {&a, &b}) {
            for (detail::Word& label : labels) label = static_cast<detail::Word>(field.random(generator).label());
            state.encode_words(operand->data(), labels.data(), count);
        }
    }

    const detail::FieldState& state;
    std::vector<detail::Word> labels;
    detail::Storage a, b, out;
};

void add_batch_job(const std::string& job, void (*operation)(Batch&)) {
    for (const DigitField& field :
         {DigitField{7, 0}, DigitField{65521, 0}, DigitField{4294967291U, 0}, DigitField{3, 1}, DigitField{3, 2},
          DigitField{3, 3}, DigitField{101, 1}, DigitField{65521, 1}}) {
        const auto run = [=](benchmark::State& state) {
            Batch batch{field};
            while (state.KeepRunningBatch(Batch::count)) operation(batch);
        };
        benchmark::RegisterBenchmark(("odd_batch_" + job + "/nimbers/" + format_label(field.size())).c_str(), run)
            ->MinTime(0.02);
    }
}

const bool digit_jobs_added = [] {
    add_ternary_job("product", [](const Element& a, const Element& b) { return a * b; });
    add_ternary_job("inverse", [](const Element& a, const Element&) { return inverse(a); });
    add_ternary_job("frobenius", [](const Element& a, const Element&) { return frobenius(a, 11); });
    add_ternary_job("square_and_root", [](const Element& a, const Element&) { return sqrt(square(a)); });

    add_long_label_job("ter_sum", [](const Integer& a, const Integer& b) { return DigitGroup{3}.add(a, b); });
    add_long_label_job("ter_sum_in_tower_printed", [](const Integer& a, const Integer& b) {
        return format_label((Tower{3}.element(a) + Tower{3}.element(b)).label());
    });

    add_batch_job("add", [](Batch& x) { x.state.add(x.out.data(), x.a.data(), x.b.data(), Batch::count); });
    add_batch_job("multiply", [](Batch& x) { x.state.multiply(x.out.data(), x.a.data(), x.b.data(), Batch::count); });
    add_batch_job("add_scaled",
                  [](Batch& x) { x.state.add_scaled(x.out.data(), x.a.data(), x.b.data(), Batch::count); });
    add_batch_job("dot", [](Batch& x) { x.state.dot(x.out.data(), x.a.data(), x.b.data(), Batch::count); });
    add_batch_job("invert", [](Batch& x) { x.state.invert(x.out.data(), x.a.data(), Batch::count); });
    add_batch_job("encode", [](Batch& x) { x.state.encode_words(x.out.data(), x.labels.data(), Batch::count); });
    add_batch_job("decode", [](Batch& x) { x.state.decode_words(x.labels.data(), x.a.data(), Batch::count); });
    return true;
}();

} // namespace
} // namespace nimbers::bench
