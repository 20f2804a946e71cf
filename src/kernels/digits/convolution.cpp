#include "kernels/digits/convolution.hpp"

#include "kernels/digits/complex_lanes.hpp"
#include "kernels/digits/wide_vectors.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>
#include <numbers>
#include <vector>

// A real polynomial of 2n coefficients is known from its residue modulo z^n - i, whose real parts are its low half
// and whose imaginary parts are its high half. The transform splits that modulus into factors z^m - r^4, and each of
// those into the four z^(m/4) - r, z^(m/4) + r, z^(m/4) - ir and z^(m/4) + ir, until m is 1.

namespace nimbers::detail {
namespace fourier {
namespace {

static_assert(std::numeric_limits<double>::digits >= 53);

/// For the stage where the modulus has `factors` factors, a ComplexArray of each one's r, then each r^2, then each r^3.
double* roots_of_stage(std::size_t factors) {
    struct Table {
        std::once_flag made;
        std::vector<double> values;
    };
    static auto* const tables = new std::array<Table, std::countr_zero(longest_convolution)>; // Never destroyed.
    Table& table = (*tables)[static_cast<std::size_t>(std::countr_zero(factors))];
    std::call_once(table.made, [&] {
        table.values.resize(6 * factors);
        const double unit = std::numbers::pi / static_cast<double>(8 * factors);
        for (std::size_t factor = 0; factor < factors; ++factor) {
            std::size_t reversed = 0;
            for (std::size_t bit = 1; bit < factors; bit *= 2) reversed = 2 * reversed + ((factor & bit) != 0 ? 1 : 0);
            for (std::size_t power = 1; power <= 3; ++power) {
                const double angle = unit * static_cast<double>(power * (4 * reversed + 1));
                table.values[(power - 1) * factors + factor] = std::cos(angle);
                table.values[(power + 2) * factors + factor] = std::sin(angle);
            }
        }
    });
    return table.values.data();
}

/// r, r^2 and r^3.
template <class Reals>
struct Roots {
    Complex<Reals> first, second, third;
};

/// Matching coefficients from the four quarters of a residue.
template <class Reals>
struct Quarters {
    Complex<Reals> x0, x1, x2, x3;

    /// Where the four lie in an array.
    struct Places {
        std::size_t first, second, third, fourth;
    };

    [[gnu::always_inline]] static Quarters load(ComplexArray<Reals> a, Places at) {
        return {a.load(at.first), a.load(at.second), a.load(at.third), a.load(at.fourth)};
    }
    [[gnu::always_inline]] void store(ComplexArray<Reals> a, Places at) const {
        a.store(at.first, x0);
        a.store(at.second, x1);
        a.store(at.third, x2);
        a.store(at.fourth, x3);
    }

    /// Turns each square of lanes by vectors about its diagonal.
    [[gnu::always_inline]] Quarters transposed() const {
        Quarters q{x0, x1, x2, x3};
        if constexpr (lanes_of<Reals> == 2) {
            exchange_lanes<1, 0, 2>(q.x0, q.x1);
            exchange_lanes<1, 0, 2>(q.x2, q.x3);
        } else {
            exchange_lanes<1, 0, 4, 2, 6>(q.x0, q.x1);
            exchange_lanes<1, 0, 4, 2, 6>(q.x2, q.x3);
            exchange_lanes<2, 0, 1, 4, 5>(q.x0, q.x2);
            exchange_lanes<2, 0, 1, 4, 5>(q.x1, q.x3);
        }
        return q;
    }

    /// From a residue to those modulo its four factors.
    template <class Root>
    [[gnu::always_inline]] Quarters split(const Roots<Root>& r) const {
        const Complex<Reals> t1 = x1 * r.first;
        const Complex<Reals> t2 = x2 * r.second;
        const Complex<Reals> t3 = x3 * r.third;
        const Complex<Reals> turned = (t1 - t3).times_i();
        return {(x0 + t2) + (t1 + t3), (x0 + t2) - (t1 + t3), (x0 - t2) + turned, (x0 - t2) - turned};
    }

    /// Four times the inverse of split.
    template <class Root>
    [[gnu::always_inline]] Quarters merge(const Roots<Root>& r) const {
        const Complex<Reals> turned = (x3 - x2).times_i();
        return {(x0 + x1) + (x2 + x3), ((x0 - x1) + turned) / r.first, ((x0 + x1) - (x2 + x3)) / r.second,
                ((x0 - x1) - turned) / r.third};
    }
};

enum class Direction { split, merge };

/// Splits or merges each of the residues that `a` holds.
template <Direction Way, class Reals>
[[gnu::always_inline]] inline void run_stage(ComplexArray<Reals> a, std::size_t factors) {
    const ComplexArray<Reals> table{roots_of_stage(factors), 3 * factors};
    const std::size_t quarter = a.size >> std::countr_zero(4 * factors);
    for (std::size_t factor = 0; factor < factors; ++factor) {
        const Roots<double> roots{table[factor], table[factors + factor], table[2 * factors + factor]};
        for (std::size_t at = 4 * factor * quarter; at < (4 * factor + 1) * quarter; at += lanes_of<Reals>) {
            const typename Quarters<Reals>::Places places{at, at + quarter, at + 2 * quarter, at + 3 * quarter};
            const auto q = Quarters<Reals>::load(a, places);
            (Way == Direction::split ? q.split(roots) : q.merge(roots)).store(a, places);
        }
    }
}

/// A size that is no power of 4 starts with a split in two, by the square roots of i.
bool starts_in_two(std::size_t size) {
    return std::countr_zero(size) % 2 != 0;
}

constexpr Complex<double> root_of_i{std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2};

/// Down to residues of four coefficients.
template <class Reals>
[[gnu::always_inline]] inline void split_to_fours(ComplexArray<Reals> a) {
    for (std::size_t at = 0, half = starts_in_two(a.size) ? a.size / 2 : 0; at < half; at += lanes_of<Reals>) {
        const Complex<Reals> low = a.load(at);
        const Complex<Reals> high = a.load(at + half) * root_of_i;
        a.store(at, low + high);
        a.store(at + half, low - high);
    }
    for (std::size_t factors = starts_in_two(a.size) ? 2 : 1; factors < a.size / 4; factors *= 4) {
        run_stage<Direction::split>(a, factors);
    }
}

template <class Reals>
[[gnu::always_inline]] inline void merge_from_fours(ComplexArray<Reals> a) {
    for (std::size_t factors = a.size / 16; factors != 0; factors /= 4) run_stage<Direction::merge>(a, factors);
    for (std::size_t at = 0, half = starts_in_two(a.size) ? a.size / 2 : 0; at < half; at += lanes_of<Reals>) {
        const Complex<Reals> plus = a.load(at);
        const Complex<Reals> minus = a.load(at + half);
        a.store(at, plus + minus);
        a.store(at + half, (plus - minus) / root_of_i);
    }
}

/// Multiplies the residues of four coefficients, one in each lane, and divides by what all the merges multiply by.
template <class Reals>
[[gnu::always_inline]] inline void multiply_fours(ComplexArray<Reals> a, ComplexArray<Reals> b) {
    constexpr std::size_t lanes = lanes_of<Reals>;
    const std::size_t factors = a.size / 4;
    const ComplexArray<Reals> table{roots_of_stage(factors), 3 * factors};
    const double scale = 1 / static_cast<double>(a.size);
    for (std::size_t factor = 0; factor < factors; factor += lanes) {
        const Roots<Reals> roots{table.load(factor), table.load(factors + factor), table.load(2 * factors + factor)};
        const std::size_t at = 4 * factor;
        const std::size_t later = at + (lanes == 2 ? 2 : 8); // The second halves of two residues, or two more residues.
        const typename Quarters<Reals>::Places places{at, at + 4, later, later + 4};
        const auto x = Quarters<Reals>::load(a, places).transposed().split(roots);
        const auto y = Quarters<Reals>::load(b, places).transposed().split(roots);
        const Quarters<Reals> products{x.x0 * y.x0.scaled(scale), x.x1 * y.x1.scaled(scale), x.x2 * y.x2.scaled(scale),
                                       x.x3 * y.x3.scaled(scale)};
        products.merge(roots).transposed().store(a, places);
    }
}

template <class Reals>
[[gnu::always_inline]] inline void convolve_in_lanes(double* a, double* b, std::size_t size) {
    for (double* const operand : {a, b}) {
        split_to_fours<Reals>({operand, size});
        if (a == b) break;
    }
    multiply_fours<Reals>({a, size}, {b, size});
    merge_from_fours<Reals>({a, size});
}

} // namespace
} // namespace fourier

void convolve(double* a, double* b, std::size_t length) {
#if defined(__x86_64__)
    if (has_wide_vectors()) {
        return run_with_wide_vectors([=] { fourier::convolve_in_lanes<fourier::FourReals>(a, b, length / 2); });
    }
#endif
    fourier::convolve_in_lanes<fourier::TwoReals>(a, b, length / 2);
}

} // namespace nimbers::detail
