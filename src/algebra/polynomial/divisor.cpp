#include "algebra/polynomial/divisor.hpp"

#include "algebra/polynomial/product.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

Packed reversed_top(const Packed& a, std::size_t count) {
    Packed result{a.state(), count};
    const std::size_t present = std::min(count, a.size());
    reverse_elements(*a.state(), result.at(0), a.at(a.size() - present), present);
    return result;
}

/// The first `count` coefficients of the power series 1 / series, which has at least as many.
Packed series_inverse(const Packed& series, std::size_t count) {
    const FieldState& field = *series.state();
    if (count == 1) {
        Packed inverse{series.state(), 1};
        field.invert_one(inverse.at(0), series.at(0));
        return inverse;
    }
    // If series * inverse = 1 + x^known * error, then inverse * (1 - x^known * error) is right to twice as many terms.
    const std::size_t known = (count + 1) / 2;
    const std::size_t missing = count - known;
    Packed inverse = series_inverse(series, known);
    const Packed error = slice(convolve(slice(series, 0, count), inverse), known, missing);
    const Packed correction = convolve(slice(inverse, 0, missing), error);
    inverse.resize(count);
    field.negate(inverse.at(known), correction.at(0), missing);
    return inverse;
}

std::size_t degree_of_divisor(const Packed& divisor) {
    if (divisor.empty()) throw DivisionByZero{"division by the zero polynomial"};
    return divisor.size() - 1;
}

} // namespace

Divisor::Divisor(const Packed& divisor, std::size_t quotient_length)
    : degree_{degree_of_divisor(divisor)}, negated_tail_{divisor.state(), degree_},
      lead_inverse_{divisor.state()->stride()}, reciprocal_{divisor.state()} {
    const FieldState& field = *divisor.state();
    field.negate(negated_tail_.at(0), divisor.at(0), degree_);
    trim(negated_tail_);
    field.set_one(lead_inverse_.data());
    is_monic_ = field.equal(lead_inverse_.data(), divisor.at(degree_));
    if (!is_monic_) field.invert_one(lead_inverse_.data(), divisor.at(degree_));

    const std::size_t precision = std::min(quotient_length, degree_);
    const std::size_t lengths = (quotient_length > 4 * degree_ ? 2 : 6) * (prefers_dot(field) ? 1 : 2);
    const std::size_t break_even = lengths * schoolbook_length(field);
    if (std::min(precision, negated_tail_.size()) < break_even) return;
    reciprocal_ = reversed_top(series_inverse(reversed_top(divisor, precision), precision), precision);
}

void Divisor::reduce(Packed& dividend) const {
    divide_in_place(dividend);
    dividend.resize(std::min(dividend.size(), degree_));
    trim(dividend);
}

Packed Divisor::divide(Packed& dividend) const {
    if (dividend.size() <= degree_) return Packed{dividend.state()};
    divide_in_place(dividend);
    Packed quotient = slice(dividend, degree_, dividend.size() - degree_);
    dividend.resize(degree_);
    trim(dividend);
    return quotient;
}

/// Leaves the remainder in the first degree() coefficients and the quotient in the others.
void Divisor::divide_in_place(Packed& dividend) const {
    const StatePointer& state = dividend.state();
    const std::size_t tail = negated_tail_.size();
    for (std::size_t end = dividend.size(); end > degree_;) {
        const std::size_t count = std::clamp<std::size_t>(reciprocal_.size(), 1, end - degree_);
        end -= count;
        const Out quotient = dividend.at(end);
        const Out below = dividend.at(end - degree_);
        if (reciprocal_.empty()) {
            if (state->is_zero(quotient)) continue;
            if (!is_monic_) state->multiply_one(quotient, quotient, lead_inverse_.data());
            state->add_scaled(below, quotient, negated_tail_.at(0), tail);
            continue;
        }
        Packed product{state, count + std::max(count, tail) - 1};
        convolve(state, product.at(0), quotient, count, reciprocal_.at(reciprocal_.size() - count), count);
        state->copy(quotient, product.at(count - 1), count);
        convolve(state, product.at(0), quotient, count, negated_tail_.at(0), tail);
        state->add(below, below, product.at(0), std::min(count + tail - 1, degree_));
    }
}

} // namespace nimbers::detail
