// The first quotients of Euclid's algorithm depend only on the leading terms: those whose degrees add up to less than n
// are found from the first 2n - 1. So the half-gcd finds them by recursion, as a 2 by 2 matrix, and applies them to the
// other terms by a few long products.

#include "algebra/euclid/gcd.hpp"

#include "algebra/euclid/divisor.hpp"
#include "algebra/polynomial/product.hpp"
#include "algebra/transform/transform.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace nimbers::detail {
namespace {

/// a += factor * x^shift * b.
void add_multiple(Packed& a, In factor, std::size_t shift, const Packed& b) {
    if (b.empty()) return;
    if (a.size() < shift + b.size()) a.resize(shift + b.size());
    a.state()->add_scaled(a.at(shift), factor, b.at(0), b.size());
    trim(a);
}

/// Returns a / x^count, and leaves the remainder.
Packed take_leading_terms(Packed& a, std::size_t count) {
    Packed leading = slice(a, count, a.size() - count);
    a.resize(count);
    trim(a);
    return leading;
}

Packed constant_one(const StatePointer& state) {
    Packed one{state, 1};
    state->set_one(one.at(0));
    return one;
}

/// Fewer terms than this are taken off more quickly one at a time than by recursion. From timing both ways.
std::size_t least_half_gcd(const FieldState& field) noexcept {
    if (field.base() == nullptr) return field.stride() == 1 ? 1024 : 128;
    if (field.characteristic() != 2 || field.as_level() == nullptr) return 32;
    return field.stride() < sizeof(Word) ? 2048 : std::clamp<std::size_t>(2048 / field.stride(), 16, 128);
}

/// Euclid's algorithm on columns[0], a pair of remainders. The other columns undergo the same steps.
class Euclid {
public:
    /// The degree and the leading coefficient of a divisor.
    struct Leading {
        std::size_t degree;
        Storage coefficient;
    };

    /// Each divisor is added to `divisors`, unless that is null.
    Euclid(const FieldState& field, WorkMeter& meter, std::vector<Leading>* divisors = nullptr)
        : field_{field}, meter_{meter}, divisors_{divisors}, scale_{field.stride()}, term_{field.stride()} {}

    /// Goes on until the second remainder has at most `goal` terms. They lack their `dropped` lowest terms.
    void run(std::span<PolynomialPair> columns, std::size_t goal = 0, std::size_t dropped = 0) {
        const auto& [a, b] = columns[0];
        const std::size_t least = least_half_gcd(field_);
        while (b.size() > goal) {
            step(columns, dropped);
            // A power of two fills the transforms, and leaves one step between the two halves of a recursion.
            const std::size_t reach = std::min(a.size() - goal, std::bit_floor((a.size() + 1) / 3));
            if (reach >= least && a.size() - b.size() < reach) leap(columns, reach, dropped);
        }
    }

private:
    /// Takes all the steps whose quotients' degrees add up to less than `reach`.
    void leap(std::span<PolynomialPair> columns, std::size_t reach, std::size_t dropped) {
        auto& [a, b] = columns[0];
        const StatePointer state = a.state();
        const std::size_t shift = a.size() - (2 * reach - 1);
        std::array<PolynomialPair, 3> top{PolynomialPair{take_leading_terms(a, shift), take_leading_terms(b, shift)},
                                          PolynomialPair{constant_one(state), Packed{state}},
                                          PolynomialPair{Packed{state}, constant_one(state)}};
        const std::size_t half = std::bit_floor(2 * reach / 3);
        if (half >= least_half_gcd(field_) && top[0].first.size() - top[0].second.size() < half) {
            leap(top, half, dropped + shift);
        }
        run(top, reach - 1, dropped + shift);
        meter_.add(4 * product_work(field_, reach, shift));
        multiply_pairs(std::span{top}.last<2>(), columns);
        add_shifted(a, top[0].first, shift);
        add_shifted(b, top[0].second, shift);
    }

    /// Takes (a, b) to (b, a - q * b), for the quotient q of the remainders.
    void step(std::span<PolynomialPair> columns, std::size_t dropped) {
        auto& [a, b] = columns[0];
        meter_.add(work_of(field_, 2 * columns.size() * b.size()));
        if (divisors_ != nullptr) {
            divisors_->push_back({dropped + b.size() - 1, Storage{field_.stride()}});
            field_.copy(divisors_->back().coefficient.data(), b.at(b.size() - 1));
        }
        // Nearly every quotient is shorter than this, and is taken a term at a time, in place.
        constexpr std::size_t long_quotient = 16;
        if (a.size() >= b.size() + long_quotient) {
            Packed quotient = divide_packed(a, b);
            field_.negate(quotient.at(0), quotient.at(0), quotient.size());
            for (PolynomialPair& other : columns.subspan(1)) add_shifted(other.first, convolve(quotient, other.second));
        } else {
            field_.invert_one(scale_.data(), b.at(b.size() - 1));
            field_.negate(scale_.data(), scale_.data(), 1);
            while (a.size() >= b.size()) {
                const std::size_t shift = a.size() - b.size();
                field_.multiply_one(term_.data(), a.at(a.size() - 1), scale_.data());
                field_.add_scaled(a.at(shift), term_.data(), b.at(0), b.size() - 1);
                a.resize(a.size() - 1);
                trim(a);
                for (PolynomialPair& other : columns.subspan(1)) {
                    add_multiple(other.first, term_.data(), shift, other.second);
                }
            }
        }
        for (PolynomialPair& column : columns) std::swap(column.first, column.second);
    }

    const FieldState& field_;
    WorkMeter& meter_;
    std::vector<Leading>* divisors_;
    Storage scale_;
    Storage term_;
};

} // namespace

// A division, and then each level of the recursion costs about four products of the whole length.
Word gcd_work(const FieldState& field, std::size_t a_count, std::size_t b_count) {
    const auto [shorter, longer] = std::minmax(a_count, b_count);
    const std::size_t least = least_half_gcd(field);
    DoubleWord work = product_work(field, longer - shorter, shorter);
    work += work_of(field, DoubleWord{shorter} * std::min(shorter, 4 * least));
    for (std::size_t part = shorter / 4; part >= least; part /= 2) {
        work += DoubleWord{product_work(field, part, part)} * 4 * (shorter / part);
    }
    return static_cast<Word>(std::min<DoubleWord>(work, most_work));
}

Packed divide_packed(Packed& dividend, const Packed& divisor) {
    const std::size_t quotient_length = std::max(dividend.size() + 1, divisor.size()) - divisor.size();
    check_work(product_work(*divisor.state(), quotient_length, divisor.size()), "a division of polynomials");
    return Divisor{divisor, quotient_length}.divide(dividend);
}

Packed packed_gcd(Packed a, Packed b, Packed* cofactor, WorkMeter& meter) {
    const StatePointer state = a.state();
    std::array<PolynomialPair, 2> columns{PolynomialPair{std::move(a), std::move(b)},
                                          PolynomialPair{constant_one(state), Packed{state}}};
    Euclid{*state, meter}.run(std::span{columns}.first(cofactor != nullptr ? 2 : 1));

    Packed& divisor = columns[0].first;
    Storage scale{state->stride()};
    if (!divisor.empty()) state->invert_one(scale.data(), divisor.at(divisor.size() - 1));
    for (Packed* const f : {&divisor, &columns[1].first}) state->scale(f->at(0), scale.data(), f->at(0), f->size());
    if (cofactor != nullptr) *cofactor = std::move(columns[1].first);
    return std::move(divisor);
}

// If a, b and r have the degrees l, m and n, and r is a modulo b, then res(a, b) = (-1)^lm lead(b)^(l - n) res(b, r).
Storage packed_resultant(Packed a, Packed b, const Job& job) {
    const StatePointer state = a.state();
    Storage resultant{state->stride()};
    if (a.empty() || b.empty()) return resultant;
    WorkMeter meter{job, "a resultant", gcd_work(*state, a.size(), b.size())};
    std::vector<Euclid::Leading> sequence{{a.size() - 1, {}}};
    PolynomialPair remainders{std::move(a), std::move(b)};
    Euclid{*state, meter, &sequence}.run({&remainders, 1});
    if (sequence.back().degree != 0) return resultant;

    state->set_one(resultant.data());
    for (std::size_t i = 1; i < sequence.size(); ++i) {
        const std::size_t before = sequence[i - 1].degree;
        const Out factor = sequence[i].coefficient.data();
        state->power(factor, factor, before - (i + 1 < sequence.size() ? sequence[i + 1].degree : 0), 1);
        if (before % 2 != 0 && sequence[i].degree % 2 != 0) state->negate(factor, factor, 1);
        state->multiply_one(resultant.data(), resultant.data(), factor);
    }
    return resultant;
}

Packed inverse_modulo(Packed a, const Packed& modulus) {
    Packed inverse{modulus.state()};
    const Job unwatched;
    WorkMeter meter{unwatched, "an inverse"};
    packed_gcd(std::move(a), modulus, &inverse, meter);
    return inverse;
}

} // namespace nimbers::detail
