#include "algebra/polynomial/gcd.hpp"

#include "algebra/bits.hpp"
#include "algebra/polynomial/divisor.hpp"
#include "algebra/polynomial/product.hpp"

#include <algorithm>
#include <utility>

namespace nimbers::detail {
namespace {

/// Two consecutive terms of a sequence that follows the recurrence of Euclid's remainders.
struct Pair {
    Packed first;
    Packed second;
};

/// a += factor * x^shift * b.
void add_multiple(Packed& a, In factor, std::size_t shift, const Packed& b) {
    if (b.empty()) return;
    if (a.size() < shift + b.size()) a.resize(shift + b.size());
    a.state()->add_scaled(a.at(shift), factor, b.at(0), b.size());
    trim(a);
}

/// a -= b.
void subtract_from(Packed& a, const Packed& b) {
    if (a.size() < b.size()) a.resize(b.size());
    a.state()->subtract(a.at(0), a.at(0), b.at(0), b.size());
    trim(a);
}

/// Takes (a, b) to (b, a - q * b), for the quotient q of the remainders, and each of the others along with them.
void euclid_step(Pair& remainders, std::span<Pair> others) {
    auto& [a, b] = remainders;
    const FieldState& field = *a.state();
    // Nearly every quotient is shorter than this, and is taken a term at a time, in place.
    constexpr std::size_t long_quotient = 16;
    if (a.size() >= b.size() + long_quotient) {
        const Packed quotient = divide_packed(a, b);
        for (Pair& other : others) subtract_from(other.first, convolve(quotient, other.second));
    } else {
        Storage scale{field.stride()};
        Storage term{field.stride()};
        field.invert_one(scale.data(), b.at(b.size() - 1));
        field.negate(scale.data(), scale.data(), 1);
        while (a.size() >= b.size()) {
            const std::size_t shift = a.size() - b.size();
            field.multiply_one(term.data(), a.at(a.size() - 1), scale.data());
            field.add_scaled(a.at(shift), term.data(), b.at(0), b.size() - 1);
            a.resize(a.size() - 1);
            trim(a);
            for (Pair& other : others) add_multiple(other.first, term.data(), shift, other.second);
        }
    }
    std::swap(a, b);
    for (Pair& other : others) std::swap(other.first, other.second);
}

} // namespace

Packed divide_packed(Packed& dividend, const Packed& divisor) {
    const std::size_t quotient_length = std::max(dividend.size() + 1, divisor.size()) - divisor.size();
    check_work(product_work(*divisor.state(), quotient_length, divisor.size()), "a division of polynomials");
    if (is_gf2(*divisor.state()) && !divisor.empty()) {
        const gf2::Division division = gf2::divide(bits_of(dividend), bits_of(divisor));
        dividend = coefficients_of(divisor.state(), division.remainder);
        return coefficients_of(divisor.state(), division.quotient);
    }
    return Divisor{divisor, quotient_length}.divide(dividend);
}

Packed packed_gcd(Packed a, Packed b, Packed* cofactor, const Job& job) {
    const StatePointer state = a.state();
    const std::size_t shorter = std::min(a.size(), b.size());
    WorkMeter meter{job, "a greatest common divisor", work_of(*state, DoubleWord{shorter} * shorter)};
    if (is_gf2(*state)) {
        meter.add(0);
        if (cofactor == nullptr) return coefficients_of(state, gf2::gcd(bits_of(a), bits_of(b)));
        const gf2::Bezout bezout = gf2::gcd_with_cofactor(bits_of(a), bits_of(b));
        *cofactor = coefficients_of(state, bezout.gcd.empty() ? bezout.gcd : bezout.s);
        return coefficients_of(state, bezout.gcd);
    }
    Pair remainders{std::move(a), std::move(b)};
    Pair cofactors{Packed{state, 1}, Packed{state}};
    state->set_one(cofactors.first.at(0));
    while (!remainders.second.empty()) {
        meter.add(work_of(*state, 2 * remainders.second.size()));
        euclid_step(remainders, {&cofactors, cofactor != nullptr ? 1U : 0U});
    }

    Packed& divisor = remainders.first;
    Storage scale{state->stride()};
    if (!divisor.empty()) state->invert_one(scale.data(), divisor.at(divisor.size() - 1));
    for (Packed* const f : {&divisor, &cofactors.first}) state->scale(f->at(0), scale.data(), f->at(0), f->size());
    if (cofactor != nullptr) *cofactor = std::move(cofactors.first);
    return std::move(divisor);
}

Packed inverse_modulo(Packed a, const Packed& modulus) {
    Packed inverse{modulus.state()};
    packed_gcd(std::move(a), modulus, &inverse, {});
    return inverse;
}

} // namespace nimbers::detail
