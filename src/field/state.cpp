#include "field/state.hpp"

#include <nimbers/core/errors.hpp>

#include "core/power.hpp"
#include "core/serial_number.hpp"
#include "field/products.hpp"
#include "field/stride.hpp"
#include "kernels/batch_inverse.hpp"

#include <algorithm>
#include <array>

namespace nimbers::detail {
namespace {

/// Calls step(offset in bytes, count, scratch) on pieces of an array that are small enough to stay in the cache.
template <class Step>
void in_cached_pieces(const FieldState& field, std::size_t count, Step step) {
    const std::size_t piece = piece_length(field.stride(), count);
    Storage scratch{piece * field.stride()};
    for_each_piece(count, piece,
                   [&](std::size_t first, std::size_t n) { step(first * field.stride(), n, scratch.data()); });
}

/// Leaves the sum of the elements in the first, by halves so that each addition is of whole arrays.
void sum_in_place(const FieldState& field, FieldState::Out a, std::size_t count) {
    for (; count > 1; count -= count / 2) field.add(a, a, a + (count - count / 2) * field.stride(), count / 2);
}

void raise_array(const FieldState& field, FieldState::Out out, FieldState::In a, std::span<const Word> exponent,
                 std::size_t count, const Job& job = {}) {
    constexpr std::size_t reported_bytes = 512; // Shorter elements finish in moments.
    const std::size_t squarings = bit_length(exponent);
    std::size_t done = 0;
    Storage base{count * field.stride()};
    field.copy(base.data(), a, count);
    const Storage result = positive_power(
        base, exponent, [&](Storage& x, const Storage& y) { field.multiply(x.data(), x.data(), y.data(), count); },
        [&](Storage& x) {
            if (field.stride() >= reported_bytes) checkpoint(job, "raising to a power", done++, squarings);
            field.square(x.data(), x.data(), count);
        });
    field.copy(out, result.data(), count);
}

} // namespace

FieldState::FieldState(Word characteristic, std::size_t degree, std::size_t stride)
    : FieldState{characteristic, degree, stride, prime_state(characteristic)} {}

FieldState::FieldState(Word characteristic, std::size_t degree, std::size_t stride, StatePointer base,
                       const LevelState* level)
    : characteristic_{characteristic}, degree_{degree}, stride_{stride},
      has_word_labels_{degree <= 64 && fits_word(integer_power(characteristic, degree) - 1)}, id_{next_serial_number()},
      base_{std::move(base)}, depth_{base_ ? base_->depth_ + 1 : 0}, level_{level} {}

Word FieldState::product_cost() const {
    return karatsuba_cost(characteristic_ == 2 ? degree_ : 8 * stride_);
}

std::unique_ptr<const Transform> FieldState::transform(const ProductShape&) const {
    return nullptr;
}

void FieldState::encode_words(Out out, const Word* labels, std::size_t count) const {
    Integer label;
    for (std::size_t i = 0; i < count; ++i) encode(out + i * stride_, label = labels[i]);
}

void FieldState::decode_words(Word* labels, In a, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) labels[i] = low_word(decode(a + i * stride_));
}

bool FieldState::extends(const FieldState& subfield) const noexcept {
    const FieldState* field = this;
    while (field->depth_ > subfield.depth_) field = field->base();
    return field == &subfield;
}

void FieldState::include(Out out, const FieldState& subfield, In a, std::size_t count) const {
    if (!subfield.has_word_labels()) {
        for (std::size_t i = 0; i < count; ++i) encode(out + i * stride_, subfield.decode(a + i * subfield.stride_));
        return;
    }
    std::array<Word, 256> labels;
    for_each_piece(count, labels.size(), [&](std::size_t first, std::size_t n) {
        subfield.decode_words(labels.data(), a + first * subfield.stride_, n);
        encode_words(out + first * stride_, labels.data(), n);
    });
}

bool FieldState::descend(Out out, In a) const {
    const Integer label = decode(a);
    if (label >= base_->size()) return false;
    base_->encode(out, label);
    return true;
}

void FieldState::scale_by_subfield(Out a, const FieldState& subfield, In factor) const {
    Storage included{stride_};
    include(included.data(), subfield, factor, 1);
    multiply_one(a, a, included.data());
}

void FieldState::conjugate(Out out, In a) const {
    frobenius(out, a, base_->degree() % degree_, 1);
}

void FieldState::negate(Out out, In a, std::size_t count) const {
    if (characteristic_ == 2) return copy(out, a, count);
    in_cached_pieces(*this, count,
                     [&](std::size_t at, std::size_t n, In zeros) { subtract(out + at, zeros, a + at, n); });
}

void FieldState::square(Out out, In a, std::size_t count) const {
    multiply(out, a, a, count);
}

void FieldState::invert(Out out, In a, std::size_t count) const {
    if (count == 1) return is_zero(a) ? set_zero(out) : invert_one(out, a);

    Storage scratch{count * stride_};
    copy(out, a, count);
    invert_batch(
        out, stride_, count, scratch.data(), [this](Out to, In x, In y, std::size_t n) { multiply(to, x, y, n); },
        [this](Out value) { invert_one(value, value); }, [this](Out value) { set_one(value); }, 1);
}

void FieldState::frobenius(Out out, In a, std::size_t steps, std::size_t count) const {
    copy(out, a, count);
    for (; steps != 0; --steps) {
        if (characteristic_ == 2) {
            square(out, out, count);
        } else {
            raise_array(*this, out, out, {&characteristic_, 1}, count);
        }
    }
}

void FieldState::fold_conjugates(Out out, In a, std::size_t subfield_degree, Operation combine,
                                 std::size_t count) const {
    // `folded` holds the first `taken` conjugates; a Frobenius power of it holds the next `taken`.
    Storage folded{count * stride_};
    Storage later{count * stride_};
    copy(folded.data(), a, count);
    const auto put_after = [&](In first, std::size_t taken) {
        frobenius(later.data(), folded.data(), taken * subfield_degree, count);
        (this->*combine)(folded.data(), first, later.data(), count);
    };
    count_by_doubling(
        degree_ / subfield_degree, [&](std::size_t taken) { put_after(folded.data(), taken); },
        [&](std::size_t) { put_after(a, 1); });
    copy(out, folded.data(), count);
}

void FieldState::scale(Out out, In factor, In a, std::size_t count) const {
    in_cached_pieces(*this, count, [&](std::size_t at, std::size_t n, Out factors) {
        if (at == 0) fill(factors, factor, n);
        multiply(out + at, factors, a + at, n);
    });
}

void FieldState::add_scaled(Out out, In factor, In a, std::size_t count) const {
    in_cached_pieces(*this, count, [&](std::size_t at, std::size_t n, Out products) {
        scale(products, factor, a + at, n);
        add(out + at, out + at, products, n);
    });
}

void FieldState::dot(Out out, In a, In b, std::size_t count) const {
    Storage total{stride_};
    in_cached_pieces(*this, count, [&](std::size_t at, std::size_t n, Out products) {
        multiply(products, a + at, b + at, n);
        sum_in_place(*this, products, n);
        add(total.data(), total.data(), products, 1);
    });
    copy(out, total.data());
}

void FieldState::sum(Out out, In a, std::size_t count) const {
    const std::size_t piece = piece_length(stride_, count);
    Storage sums{piece * stride_};
    for_each_piece(count, piece,
                   [&](std::size_t first, std::size_t n) { add(sums.data(), sums.data(), a + first * stride_, n); });
    sum_in_place(*this, sums.data(), piece);
    count == 0 ? set_zero(out) : copy(out, sums.data());
}

void FieldState::power(Out out, In a, const Integer& exponent, std::size_t count, const Job& job) const {
    const PowerPlan plan = plan_power(exponent, characteristic_, degree_, product_cost());
    if (plan.magnitude.is_zero()) {
        Storage one{stride_};
        set_one(one.data());
        for (std::size_t at = 0; at < count * stride_; at += stride_) {
            exponent.is_zero() || !is_zero(a + at) ? copy(out + at, one.data()) : set_zero(out + at);
        }
        return;
    }
    if (count == 0) return;
    raise_array(*this, out, a, limbs(plan.magnitude), count, job);
    if (plan.frobenius_steps != 0) frobenius(out, out, plan.frobenius_steps, count);
    if (plan.invert) invert(out, out, count);
}

bool FieldState::is_zero(In a, std::size_t count) const noexcept {
    const std::size_t bytes = count * stride_;
    if (stride_ < sizeof(Word)) return std::all_of(a, a + bytes, [](std::byte b) { return b == std::byte{0}; });
    for (std::size_t at = 0; at < bytes; at += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, a + at, sizeof word);
        if (word != 0) return false;
    }
    return true;
}

void FieldState::set_one(Out out) const {
    const Word one = 1;
    encode_words(out, &one, 1);
}

void FieldState::fill(Out out, In value, std::size_t count) const noexcept {
    if (count == 0) return;
    copy(out, value);
    for (std::size_t done = 1; done < count; done *= 2) copy(out + done * stride_, out, std::min(done, count - done));
}

void throw_no_field(const FieldState& field) {
    throw DomainError{"the product of " + field.name() +
                      " breaks the laws of a field\nverify_axioms looks for the place"};
}

} // namespace nimbers::detail
