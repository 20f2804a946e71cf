#include "field/state.hpp"

#include "core/power.hpp"
#include "kernels/batch_inverse.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Calls step(offset in bytes, count, scratch) on pieces of an array that are small enough to stay in the cache.
template <class Step>
void in_cached_pieces(const FieldState& field, std::size_t count, Step step) {
    constexpr std::size_t piece_bytes = 4096;
    const std::size_t piece = std::min(count, std::max<std::size_t>(piece_bytes / field.stride(), 1));
    Storage scratch{piece * field.stride()};
    for (std::size_t done = 0; done < count; done += piece) {
        step(done * field.stride(), std::min(piece, count - done), scratch.data());
    }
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

FieldState::FieldState(Word characteristic, std::size_t degree, std::size_t stride, const LevelState* level)
    : characteristic_{characteristic}, degree_{degree}, stride_{stride}, size_{integer_power(characteristic, degree)},
      has_word_labels_{characteristic == 2 ? degree <= 64 : fits_word(size_)}, level_{level} {}

Word FieldState::product_cost() const {
    return karatsuba_cost(characteristic_ == 2 ? degree_ : 8 * stride_);
}

void FieldState::encode_words(Out out, const Word* labels, std::size_t count) const {
    Integer label;
    for (std::size_t i = 0; i < count; ++i) encode(out + i * stride_, label = labels[i]);
}

void FieldState::decode_words(Word* labels, In a, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) labels[i] = low_word(decode(a + i * stride_));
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
    Storage sum{stride_};
    in_cached_pieces(*this, count, [&](std::size_t at, std::size_t n, Out products) {
        multiply(products, a + at, b + at, n);
        for (; n > 1; n -= n / 2) add(products, products, products + (n - n / 2) * stride_, n / 2);
        add(sum.data(), sum.data(), products, 1);
    });
    copy(out, sum.data());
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

FieldState::Derived& FieldState::derived_slot(std::type_index type) const {
    const std::scoped_lock lock{derived_mutex_};
    return derived_[type];
}

} // namespace nimbers::detail
