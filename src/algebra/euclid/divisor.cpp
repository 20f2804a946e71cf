#include "algebra/euclid/divisor.hpp"

#include "algebra/polynomial/product.hpp"

#include <algorithm>
#include <bit>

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

/// From this many coefficients, two products are quicker than long division. A reciprocal that is not `reused` must
/// also pay for itself. The figures are from timing both ways.
std::size_t shortest_reciprocal(const FieldState& field, bool reused) noexcept {
    // A prime field has a product of its own.
    if (field.base() == nullptr) return !reused ? 256 : field.stride() == 1 ? 8 : 24;
    return (reused ? 2 : 6) * (prefers_dot(field) ? 1 : 2) * schoolbook_length(field);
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
    const std::size_t gap = degree_ + 1 - negated_tail_.size();
    const bool reused = quotient_length > 4 * degree_;
    if (gap > negated_tail_.size()) {
        block_ = gap;
    } else if (precision >= shortest_reciprocal(field, reused)) {
        block_ = precision;
        reciprocal_ = reversed_top(series_inverse(reversed_top(divisor, precision), precision), precision);
        if (reused) transform_factors(divisor);
    }
}

Divisor::Transformed::Transformed(TransformPointer made, In coefficients, std::size_t count)
    : transform{std::move(made)}, spectrum{*transform, 1} {
    transform->forward(spectrum[0], coefficients, count);
}

void Divisor::Transformed::multiply(Out out, std::size_t first, std::size_t count, In other, std::size_t terms) const {
    const Spectra room{*transform, 1};
    transform->forward(room[0], other, terms);
    const In left[]{spectrum[0]};
    const In right[]{room[0]};
    transform->backward(out, first, count, left, right);
}

// A remainder is short, so the product that gives it may wrap round in a transform of half the length.
void Divisor::transform_factors(const Packed& divisor) {
    const std::size_t length = std::bit_ceil(degree_);
    const std::size_t wrapped_count = std::min(length, divisor.size());
    TransformPointer whole = make_transform(divisor.state(), {2 * length, degree_, degree_});
    TransformPointer wrapping = make_transform(divisor.state(), {length, wrapped_count, degree_});
    if (!whole || !wrapping) return;
    Packed wrapped = divisor;
    wrap_around(*divisor.state(), *wrapping, wrapped.at(0), wrapped.size());
    transformed_reciprocal_.emplace(std::move(whole), reciprocal_.at(0), degree_);
    transformed_divisor_.emplace(std::move(wrapping), wrapped.at(0), wrapped_count);
}

void Divisor::divide_by_transforms(Out dividend, std::size_t terms) const {
    const FieldState& field = *reciprocal_.state();
    const Out top = dividend + degree_ * field.stride();
    PackedScratch room{field, terms + degree_};
    const Out quotient = room.at(degree_);
    transformed_reciprocal_->multiply(quotient, degree_ - 1, terms, top, terms);
    transformed_divisor_->multiply(room.at(0), 0, degree_, quotient, terms);
    wrap_around(field, *transformed_divisor_->transform, dividend, degree_ + terms);
    field.subtract(dividend, dividend, room.at(0), degree_);
    field.copy(top, quotient, terms);
}

Packed Divisor::divide(Packed& dividend) const {
    if (dividend.size() <= degree_) return Packed{dividend.state()};
    divide_in_place(dividend.at(0), dividend.size());
    Packed quotient = slice(dividend, degree_, dividend.size() - degree_);
    dividend.resize(degree_);
    trim(dividend);
    return quotient;
}

void Divisor::divide_in_place(Out dividend, std::size_t count) const {
    const StatePointer& state = negated_tail_.state();
    const std::size_t stride = state->stride();
    const std::size_t tail = negated_tail_.size();
    if (count <= degree_) return;
    const std::size_t block = std::min(block_, count - degree_);
    PackedScratch product{*state, block == 1 ? 0 : block + std::max(block, tail)};
    for (std::size_t end = count; end > degree_;) {
        const std::size_t terms = std::min(block, end - degree_);
        end -= terms;
        const Out quotient = dividend + end * stride;
        const Out below = quotient - degree_ * stride;
        if (terms == 1) {
            if (state->is_zero(quotient)) continue;
            if (!is_monic_) state->multiply_one(quotient, quotient, lead_inverse_.data());
            state->add_scaled(below, quotient, negated_tail_.at(0), tail);
            continue;
        }
        if (transformed_divisor_ && 4 * terms > degree_) {
            divide_by_transforms(below, terms);
            continue;
        }
        if (!reciprocal_.empty()) {
            convolve(state, product.at(0), quotient, terms, reciprocal_.at(reciprocal_.size() - terms), terms);
            state->copy(quotient, product.at(terms - 1), terms);
        } else if (!is_monic_) {
            state->scale(quotient, lead_inverse_.data(), quotient, terms);
        }
        if (tail == 0) continue;
        convolve(state, product.at(0), quotient, terms, negated_tail_.at(0), tail);
        state->add(below, below, product.at(0), std::min(terms + tail - 1, degree_));
    }
}

} // namespace nimbers::detail
