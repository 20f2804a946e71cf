// The products that package.py times in Python, done in C++.

#include "bench/nimber/timing.hpp"

#include <nimbers/field.hpp>

using namespace nimbers;

namespace {

const bool million_products_are_registered = [] {
    for (const unsigned level : {3, 4, 5, 6}) {
        timing::add("million_products", "nimbers", 1U << level, [level](benchmark::State& state) {
            const auto random_array = [level](std::uint64_t seed) {
                std::vector<std::uint64_t> labels = timing::random_words(1'000'000, seed);
                for (std::uint64_t& label : labels) label >>= 64 - (1U << level);
                return FieldArray{NimField{level}, labels};
            };
            const FieldArray x = random_array(1), y = random_array(2);
            timing::repeat(state, 1, [&] { benchmark::DoNotOptimize(x * y); });
        });
    }
    return true;
}();

} // namespace
