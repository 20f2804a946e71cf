#include "kernels/digits/convolution.hpp"

#include "kernels/digits/complex_lanes.hpp"

#include <algorithm>
#include <array>
#include <atomic>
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

/// A root is a product of two in long double, and then each part is rounded to within 2^-54.
constexpr double root_error = 0x1p-54 * std::numbers::sqrt2 + 16 * std::numeric_limits<long double>::epsilon();

/// For the stage where the modulus has `factors` factors, a ComplexArray of each one's r, then each r^2, then each r^3.
/// The r of a factor has the angle (4 n + 1) pi / (8 factors), where n is its number with the bits reversed.
[[gnu::cold, gnu::noinline]] std::vector<double> make_roots(std::size_t factors) {
    const auto root = [factors](std::size_t multiple) {
        const long double angle = std::numbers::pi_v<long double> * multiple / (8 * factors);
        return Complex<long double>{std::cos(angle), std::sin(angle)};
    };
    const std::size_t few = std::size_t{1} << std::countr_zero(factors) / 2;
    std::vector<double> values(6 * factors);
    std::vector<Complex<long double>> fine(few);
    for (std::size_t power = 1; power <= 3; ++power) {
        for (std::size_t n = 0; n < few; ++n) fine[n] = root(power * (4 * n + 1));
        Complex<long double> coarse{};
        for (std::size_t n = 0; n < factors; ++n) {
            if (n % few == 0) coarse = root(power * 4 * n);
            std::size_t factor = 0;
            for (std::size_t bit = 1; bit < factors; bit *= 2) factor = 2 * factor + ((n & bit) != 0 ? 1 : 0);
            const Complex<long double> r = coarse * fine[n % few];
            values[(power - 1) * factors + factor] = static_cast<double>(r.real);
            values[(power + 2) * factors + factor] = static_cast<double>(r.imaginary);
        }
    }
    return values;
}

/// Makes each table on first use.
[[gnu::noinline]] double* roots_of_stage(std::size_t factors) {
    static constinit std::array<std::atomic<double*>, 65> tables{};
    std::atomic<double*>& table = tables[static_cast<std::size_t>(std::countr_zero(factors))];
    if (double* const made = table) return made;
    static std::mutex mutex;
    static auto* const kept = new std::vector<std::vector<double>>; // Never destroyed.
    const std::lock_guard lock{mutex};
    if (table == nullptr) table = kept->emplace_back(make_roots(factors)).data();
    return table;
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

/// The stages on residues of up to this many coefficients all run before the next ones are touched.
constexpr std::size_t cached_size = 1024;

/// Splits or merges the residues that lie from `begin` to `end`, in the stage where there are `factors` in all.
template <Direction Way, class Reals>
[[gnu::always_inline]] inline void run_stage(ComplexArray<Reals> a, std::size_t factors, std::size_t begin,
                                             std::size_t end) {
    const ComplexArray<Reals> table{roots_of_stage(factors), 3 * factors};
    const std::size_t quarter = a.size >> std::countr_zero(4 * factors);
    for (std::size_t factor = begin >> std::countr_zero(4 * quarter); 4 * factor * quarter < end; ++factor) {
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

/// The last stage takes a residue of four coefficients in each lane. A spectrum keeps its values in that order.
template <class Reals>
struct LastStage {
    static constexpr std::size_t step = 4 * lanes_of<Reals>;

    explicit LastStage(std::size_t size) : factors{size / 4}, table{roots_of_stage(factors), 3 * factors} {}

    [[gnu::always_inline]] Roots<Reals> roots(std::size_t at) const {
        return {table.load(at / 4), table.load(factors + at / 4), table.load(2 * factors + at / 4)};
    }
    [[gnu::always_inline]] static typename Quarters<Reals>::Places residues(std::size_t at) {
        const std::size_t later = at + (step == 8 ? 2 : 8); // The second halves of two residues, or two more residues.
        return {at, at + 4, later, later + 4};
    }
    /// Where the values lie. The two widths agree, so that a spectrum outlasts a change of kernel.
    [[gnu::always_inline]] static typename Quarters<Reals>::Places values(std::size_t at) {
        const std::size_t first = at / 16 * 16 + at % 16 / 4;
        return {first, first + 4, first + 8, first + 12};
    }

    std::size_t factors;
    ComplexArray<Reals> table;
};

template <class Reals>
[[gnu::always_inline]] inline void split_all(ComplexArray<Reals> a) {
    for (std::size_t at = 0, half = starts_in_two(a.size) ? a.size / 2 : 0; at < half; at += lanes_of<Reals>) {
        const Complex<Reals> low = a.load(at);
        const Complex<Reals> high = a.load(at + half) * root_of_i;
        a.store(at, low + high);
        a.store(at + half, low - high);
    }
    using Last = LastStage<Reals>;
    const Last last{a.size};
    for (std::size_t begin = 0, end = 0; begin < a.size; begin = end) {
        end = std::min(begin + cached_size, a.size);
        for (std::size_t factors = starts_in_two(a.size) ? 2 : 1; factors < a.size / 4; factors *= 4) {
            if ((begin * factors & (a.size - 1)) == 0) run_stage<Direction::split>(a, factors, begin, end);
        }
        for (std::size_t at = begin; at < end; at += 16) {
            Quarters<Reals> values[16 / Last::step];
#pragma GCC unroll 2
            for (std::size_t i = 0; i < 16; i += Last::step) {
                values[i / Last::step] =
                    Quarters<Reals>::load(a, Last::residues(at + i)).transposed().split(last.roots(at + i));
            }
#pragma GCC unroll 2
            for (std::size_t i = 0; i < 16; i += Last::step) values[i / Last::step].store(a, Last::values(at + i));
        }
    }
}

/// Multiplies and sums, divides by what all the merges multiply by, and merges.
template <class Reals>
[[gnu::always_inline]] inline void merge_all(ComplexArray<Reals> a, std::span<const double* const> left,
                                             std::span<const double* const> right) {
    using Last = LastStage<Reals>;
    const Last last{a.size};
    const double scale = 1 / static_cast<double>(a.size);
    const auto product = [&](std::size_t term, std::size_t at) __attribute__((always_inline)) {
        const auto x = Quarters<Reals>::load({const_cast<double*>(left[term]), a.size}, Last::values(at));
        const auto y = Quarters<Reals>::load({const_cast<double*>(right[term]), a.size}, Last::values(at));
        return Quarters<Reals>{x.x0 * y.x0, x.x1 * y.x1, x.x2 * y.x2, x.x3 * y.x3};
    };
    for (std::size_t begin = 0, end = 0; begin < a.size; begin = end) {
        end = std::min(begin + cached_size, a.size);
        for (std::size_t at = begin; at < end; at += 16) {
            Quarters<Reals> residues[16 / Last::step];
#pragma GCC unroll 2
            for (std::size_t i = 0; i < 16; i += Last::step) {
                Quarters<Reals> sum = product(0, at + i);
                for (std::size_t term = 1; term < left.size(); ++term) {
                    const Quarters<Reals> next = product(term, at + i);
                    sum = {sum.x0 + next.x0, sum.x1 + next.x1, sum.x2 + next.x2, sum.x3 + next.x3};
                }
                sum = {sum.x0.scaled(scale), sum.x1.scaled(scale), sum.x2.scaled(scale), sum.x3.scaled(scale)};
                residues[i / Last::step] = sum.merge(last.roots(at + i)).transposed();
            }
#pragma GCC unroll 2
            for (std::size_t i = 0; i < 16; i += Last::step) residues[i / Last::step].store(a, Last::residues(at + i));
        }
        for (std::size_t factors = a.size / 16; factors != 0; factors /= 4) {
            if ((end * factors & (a.size - 1)) == 0) run_stage<Direction::merge>(a, factors, begin, end);
        }
    }
    for (std::size_t at = 0, half = starts_in_two(a.size) ? a.size / 2 : 0; at < half; at += lanes_of<Reals>) {
        const Complex<Reals> plus = a.load(at);
        const Complex<Reals> minus = a.load(at + half);
        a.store(at, plus + minus);
        a.store(at + half, (plus - minus) / root_of_i);
    }
}

} // namespace
} // namespace fourier

void to_spectrum(double* a, std::size_t length) {
    fourier::with_real_lanes([=]<class Reals>(std::type_identity<Reals>) __attribute__((always_inline)) {
        fourier::split_all<Reals>({a, length / 2});
    });
}

void from_spectra(double* out, std::span<const double* const> left, std::span<const double* const> right,
                  std::size_t length) {
    fourier::with_real_lanes([=]<class Reals>(std::type_identity<Reals>) __attribute__((always_inline)) {
        fourier::merge_all<Reals>({out, length / 2}, left, right);
    });
}

double exact_convolution_bound(std::size_t length, std::size_t terms) noexcept {
    constexpr double sum_error = 0x1p-53;
    constexpr double product_error = 2.24 * sum_error;
    constexpr double stage_error = 2 * sum_error + product_error + fourier::root_error;
    constexpr double tolerance = 0.499; // The rest of a half covers the products of errors.
    const int stages = std::countr_zero(length) / 2;
    return tolerance / (3 * stages * stage_error + product_error + static_cast<double>(terms) * sum_error);
}

} // namespace nimbers::detail
