// FieldArray beside bulk::, on the same labels. Each of its results is a new array, as in `z = x * y`.

#include "bench/nimber/timing.hpp"

#include <nimbers/field.hpp>
#include <nimbers/nimber.hpp>

using namespace nimbers;

namespace {

template <class T>
void add_array_rows() {
    constexpr std::size_t length = 1 << 14;
    const auto units = [](std::uint64_t seed) {
        std::vector<T> values;
        values.reserve(length);
        for (const auto word : timing::random_words<typename T::word_type>(length, seed)) values.emplace_back(word | 1);
        return values;
    };
    const auto add = [&](const char* job, auto with_bulk, auto with_arrays) {
        timing::add(job, "bulk", T::bits, [=](benchmark::State& state) {
            const std::vector<T> x = units(1), y = units(2);
            std::vector<T> z = x;
            timing::repeat(state, length, [&] { with_bulk(x, y, z); });
        });
        timing::add(job, "nimbers", T::bits, [=](benchmark::State& state) {
            const NimField field{std::countr_zero(T::bits)};
            const FieldArray x(field, units(1)), y(field, units(2));
            timing::repeat(state, length, [&] { benchmark::DoNotOptimize(with_arrays(x, y)); });
        });
    };
    add(
        "array_sum", [](auto& x, auto& y, auto& z) { bulk::add(x, y, z); }, [](auto& x, auto& y) { return x + y; });
    add(
        "array_product", [](auto& x, auto& y, auto& z) { bulk::multiply(x, y, z); },
        [](auto& x, auto& y) { return x * y; });
    add(
        "array_scale", [](auto& x, auto& y, auto& z) { bulk::scale(y[0], x, z); },
        [](auto& x, auto& y) { return x * y[0]; });
    add(
        "array_dot", [](auto& x, auto& y, auto& z) { z[0] = bulk::dot(x, y); },
        [](auto& x, auto& y) { return dot(x, y); });
    add(
        "array_inverse", [](auto& x, auto&, auto& z) { bulk::invert(x, z); },
        [](auto& x, auto&) { return inverse(x); });
}

const bool arrays_are_registered = [] {
    add_array_rows<Nimber8>();
    add_array_rows<Nimber16>();
    add_array_rows<Nimber32>();
    add_array_rows<Nimber64>();
    add_array_rows<Nimber128>();
    return true;
}();

} // namespace
