// The library through its public interface, and the baseline. The contender `nimbers` is the default kernel.

#include <nimbers/core.hpp>
#include <nimbers/field.hpp>
#include <nimbers/nimber.hpp>

#include "bench/baseline.hpp"
#include "bench/nimber/timing.hpp"
#include "kernels/kernel.hpp"

namespace {

using namespace nimbers;
using benchmark::State;
using detail::DoubleWord;
using detail::Word;
using std::size_t;
using timing::array_length;

/// On one thread and the default kernel, and with `every_kernel` on the others too.
void add_ours(const std::string& job, size_t bits, const timing::Body& body, bool every_kernel = false) {
    const detail::Kernel* const chosen = &detail::kernel();
    for (const auto& choice : detail::kernel_choices()) {
        if (!choice.supported || (choice.kernel != chosen && !every_kernel)) continue;
        timing::add(job, choice.kernel == chosen ? "nimbers" : std::string{choice.name}, bits, [=](State& state) {
            set_thread_count(1);
            detail::use_kernel(*choice.kernel);
            body(state);
        });
    }
}

template <class T>
std::vector<T> nonzero_values(std::uint64_t seed) {
    std::vector<T> values;
    for (const auto word : timing::random_words<typename T::word_type>(array_length, seed)) {
        values.emplace_back(word == 0 ? 1 : word);
    }
    return values;
}

std::vector<Nimber> long_values(size_t bits, std::uint64_t seed) {
    std::vector<Nimber> values;
    for (size_t i = 0; i < std::max<size_t>((1 << 16) / bits, 1); ++i) {
        values.emplace_back(detail::from_limbs(timing::random_words(bits / 64, seed << 32 | i)));
    }
    return values;
}

template <class T, class Operation>
timing::Body on_words(Operation operation) {
    return [=](State& state) { timing::each_pair(state, nonzero_values<T>(1), nonzero_values<T>(2), operation); };
}

template <class Operation>
timing::Body on_long_values(size_t bits, Operation operation) {
    return [=](State& state) { timing::each_pair(state, long_values(bits, 1), long_values(bits, 2), operation); };
}

template <class T, class Operation>
timing::Body on_arrays(Operation operation) {
    return [=](State& state) {
        const auto x = nonzero_values<T>(1), y = nonzero_values<T>(2);
        auto out = x;
        timing::repeat(state, array_length, [&] { operation(x, y, out); });
    };
}

/// `a *= b` on another type, made from each label.
template <class T, class Make>
timing::Body in_place_products(Make make) {
    return [=](State& state) {
        std::vector<decltype(make(T{}))> x, y;
        for (const T a : nonzero_values<T>(1)) x.push_back(make(a));
        for (const T b : nonzero_values<T>(2)) y.push_back(make(b));
        constexpr size_t in_first_cache = 256;
        timing::repeat(state, in_first_cache, [&] {
            for (size_t i = 0; i < in_first_cache; ++i) x[i] *= y[i];
        });
    };
}

timing::Body on_long_elements(size_t bits) {
    return [=](State& state) {
        const NimField field{std::countr_zero(bits)};
        std::vector<Element> x, y;
        for (const Nimber& a : long_values(bits, 1)) x.push_back(field.element(a.value()));
        for (const Nimber& b : long_values(bits, 2)) y.push_back(field.element(b.value()));
        timing::repeat(state, x.size(), [&] {
            for (size_t i = 0; i < x.size(); ++i) x[i] *= y[i];
        });
    };
}

const auto product = [](const auto& a, const auto& b) { return a * b; };

template <class Time>
void add_functions(size_t bits, Time time) {
    add_ours("inverse", bits, time([](const auto& a, const auto&) { return inverse(a); }));
    add_ours("square", bits, time([](const auto& a, const auto&) { return square(a); }));
    add_ours("sqrt", bits, time([](const auto& a, const auto&) { return sqrt(a); }));
    // Nearly every bit of this number of steps is set, which is the worst case.
    add_ours("frobenius", bits, time([bits](const auto& a, const auto&) { return frobenius(a, bits - 3); }));
}

template <class T>
void add_width() {
    constexpr size_t bits = T::bits;
    add_ours("product", bits, on_words<T>(product), bits >= 64);
    add_ours("element_product", bits,
             in_place_products<T>([](T a) { return NimField{std::countr_zero(bits)}.element(a.value()); }));
    add_ours("bulk_multiply", bits, on_arrays<T>([](auto& x, auto& y, auto& out) { bulk::multiply(x, y, out); }),
             bits == 64);
    add_ours("bulk_scale", bits, on_arrays<T>([](auto& x, auto& y, auto& out) { bulk::scale(y[0], x, out); }));
    add_ours("bulk_add_scaled", bits,
             on_arrays<T>([](auto& x, auto& y, auto& out) { bulk::add_scaled(y[0], x, out); }));
    add_ours("bulk_dot", bits, on_arrays<T>([](auto& x, auto& y, auto& out) { out[0] = bulk::dot(x, y); }));
    add_ours("bulk_invert", bits, on_arrays<T>([](auto& x, auto&, auto& out) { bulk::invert(x, out); }));
}

template <class T>
void time_baseline_words(State& state) {
    const auto x = timing::random_words<T>(array_length, 1), y = timing::random_words<T>(array_length, 2);
    if (Nimber{baseline::multiply(x[0], y[0])} != Nimber{x[0]} * Nimber{y[0]}) state.SkipWithError("wrong product");
    timing::each_pair(state, x, y, [](T a, T b) { return baseline::multiply(a, b); });
}

void time_baseline_limbs(State& state, size_t bits) {
    const size_t size = bits / 64, count = std::max<size_t>((1 << 16) / bits, 1);
    const auto x = timing::random_words(size * count, 1), y = timing::random_words(size * count, 2);
    std::vector<Word> out(size * count), scratch(3 * size);
    timing::repeat(state, count, [&] {
        for (size_t i = 0; i < size * count; i += size) baseline::multiply(&out[i], &x[i], &y[i], size, scratch.data());
    });
    const auto first = [size](const std::vector<Word>& limbs) {
        return Nimber{detail::from_limbs({limbs.data(), size})};
    };
    if (first(out) != first(x) * first(y)) state.SkipWithError("wrong product");
}

void add_all() {
    timing::add("product", "baseline", 64, time_baseline_words<Word>);
    timing::add("bulk_multiply", "baseline", 64, time_baseline_words<Word>);
    timing::add("product", "baseline", 128, time_baseline_words<DoubleWord>);
    add_width<Nimber64>();
    add_width<Nimber128>();
    add_ours("small_nimber_product", 64, in_place_products<Nimber64>([](Nimber64 a) { return Nimber{a}; }));
    add_functions(64, [](auto operation) { return on_words<Nimber64>(operation); });
    add_width<Nimber32>();
    add_width<Nimber16>();
    add_width<Nimber8>();

    for (const size_t bits : timing::long_sizes) {
        timing::add("product", "baseline", bits, [bits](State& state) { time_baseline_limbs(state, bits); });
        add_ours("product", bits, on_long_values(bits, product), true);
        if (bits == 512 || bits == 1 << 14 || bits == 1 << 18) continue;
        add_functions(bits, [bits](auto operation) { return on_long_values(bits, operation); });
    }

    add_ours("nimber_product", 128, on_long_values(128, product));
    for (const size_t bits : timing::huge_sizes) add_ours("product", bits, on_long_values(bits, product));
    for (const size_t bits : timing::element_sizes) add_ours("element_product", bits, on_long_elements(bits));

    constexpr size_t huge = 1 << 22;
    for (const unsigned threads : {1, 2}) {
        timing::add("threaded_product", threads == 1 ? "one_thread" : "nimbers", huge,
                    [threads, chosen = &detail::kernel()](State& state) {
                        set_thread_count(threads);
                        detail::use_kernel(*chosen);
                        on_long_values(huge, product)(state);
                    });
    }
}

const bool added = (add_all(), true);

} // namespace
