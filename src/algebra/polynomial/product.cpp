#include "algebra/polynomial/product.hpp"

#include "algebra/polynomial/residue_ring.hpp"
#include "algebra/transform/additive_fft.hpp"
#include "algebra/transform/transform.hpp"
#include "field/towers/levels.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// From this many coefficients in the shorter factor, a binary field's transform is faster than Karatsuba's method.
std::size_t transform_length(const FieldState& field) noexcept {
    return field.stride() <= sizeof(Word) ? 256 : 40;
}

/// The size of the transform for a product, or 0 if there is none or it does not pay.
unsigned transform_bits(const FieldState& field, std::size_t longer, std::size_t shorter) noexcept {
    const auto bits = static_cast<unsigned>(std::bit_width(longer + shorter - 2));
    return shorter >= transform_length(field) && bits <= AdditiveFft::most_bits(field) ? bits : 0;
}

/// A small level of a binary tower has too few points for a long transform, and borrows a level that has enough.
/// Null unless that pays.
const LevelState* borrowed_level(const FieldState& field, std::size_t longer, std::size_t shorter) {
    const LevelState* const level = field.as_level();
    if (level == nullptr || field.characteristic() != 2 || level->level() > 4) return nullptr;
    const bool fits_16_bits = longer + shorter - 1 <= std::size_t{1} << 16;
    const std::size_t least = level->level() == 4 ? 1 << 17 : fits_16_bits ? 1 << 12 : 1 << 15; // From timing.
    return shorter >= least ? &level->tower().level(fits_16_bits ? 4 : 5) : nullptr;
}

/// The field over which this one's products of polynomials go by Kronecker's substitution, or null.
const FieldState* substituted_field(const FieldState& field) noexcept {
    if (field.as_level() == nullptr) return as_residue_ring(field) != nullptr ? field.base() : nullptr;
    return field.characteristic() != 2 && field.base() != nullptr ? &field.as_level()->tower().level(0) : nullptr;
}

/// One factor of a product.
struct Coefficients {
    In first;
    std::size_t count;
};

class Convolver {
public:
    explicit Convolver(const StatePointer& state) : state_{state}, field_{*state}, stride_{state->stride()} {}

    void multiply(Out out, Coefficients a, Coefficients b) const {
        if (a.count < b.count) std::swap(a, b);
        if (b.count > 1 && field_.convolve(out, a.first, a.count, b.first, b.count)) return;
        if (b.count <= schoolbook_length(field_)) return schoolbook(out, a, b);
        if (a.count >= 2 * b.count - 1) return by_blocks(out, a, b, block_length(b.count));

        if (const LevelState* const level = borrowed_level(field_, a.count, b.count)) {
            return in_larger_field(out, a, b, share_level(state_, *level));
        }
        const unsigned bits = transform_bits(field_, a.count, b.count);
        if (bits == 0) return karatsuba(out, a, b);
        // A few coefficients past a power of two are not worth a transform of twice the size.
        const std::size_t half = std::size_t{1} << (bits - 1);
        const std::size_t excess = a.count + b.count - 1 - half;
        if (excess <= std::min(half / 8, schoolbook_length(field_))) return by_blocks(out, a, b, a.count - excess);
        by_transform(out, a, b, bits);
    }

private:
    /// How much of a long factor to multiply by a short one at a time.
    std::size_t block_length(std::size_t shorter) const noexcept {
        const unsigned bits = transform_bits(field_, shorter, shorter);
        return bits == 0 ? shorter : std::min((std::size_t{1} << bits) - shorter + 1, 2 * shorter - 2);
    }

    Coefficients part(Coefficients a, std::size_t first, std::size_t most = SIZE_MAX) const noexcept {
        return {a.first + first * stride_, std::min(most, a.count - first)};
    }

    void schoolbook(Out out, Coefficients a, Coefficients b) const {
        const std::size_t count = a.count + b.count - 1;
        if (!prefers_dot(field_) || b.count < 2 * shortest_dot) {
            field_.scale(out, b.first, a.first, a.count);
            field_.set_zero(out + a.count * stride_, b.count - 1);
            for (std::size_t at = stride_; at < b.count * stride_; at += stride_) {
                if (!field_.is_zero(b.first + at)) field_.add_scaled(out + at, b.first + at, a.first, a.count);
            }
            return;
        }
        Packed reversed{state_, b.count};
        reverse_elements(field_, reversed.at(0), b.first, b.count);
        for (std::size_t k = 0; k < count; ++k) {
            const std::size_t first = k < b.count ? 0 : k - b.count + 1;
            const std::size_t terms = std::min(k + 1, a.count) - first;
            field_.dot(out + k * stride_, a.first + first * stride_, reversed.at(b.count - 1 + first - k), terms);
        }
    }

    void by_blocks(Out out, Coefficients a, Coefficients b, std::size_t length) const {
        field_.set_zero(out, a.count + b.count - 1);
        Packed product{state_, length + b.count - 1};
        for (std::size_t first = 0; first < a.count; first += length) {
            const Coefficients block = part(a, first, length);
            multiply(product.at(0), block, b);
            field_.add(out + first * stride_, out + first * stride_, product.at(0), block.count + b.count - 1);
        }
    }

    /// For b longer than half of a.
    void karatsuba(Out out, Coefficients a, Coefficients b) const {
        const std::size_t half = (a.count + 1) / 2;
        const std::size_t low_count = 2 * half - 1;
        const std::size_t high_count = a.count + b.count - 1 - 2 * half;
        const Out high = out + 2 * half * stride_;
        multiply(out, part(a, 0, half), part(b, 0, half));
        field_.set_zero(high - stride_);
        multiply(high, part(a, half), part(b, half));

        Packed scratch{state_, 2 * half + low_count};
        const auto fold = [&](Out sum, Coefficients c) {
            field_.copy(sum, c.first, half);
            field_.add(sum, sum, c.first + half * stride_, c.count - half);
            return Coefficients{sum, half};
        };
        const Out middle = scratch.at(2 * half);
        multiply(middle, fold(scratch.at(0), a), fold(scratch.at(half), b));
        field_.subtract(middle, middle, out, low_count);
        field_.subtract(middle, middle, high, high_count);
        field_.add(out + half * stride_, out + half * stride_, middle, std::min(low_count, half + high_count));
    }

    void in_larger_field(Out out, Coefficients a, Coefficients b, const StatePointer& larger) const {
        Packed factors = Packed::for_overwrite(larger, a.count + b.count);
        repack(*larger, factors.at(0), field_, a.first, a.count);
        repack(*larger, factors.at(a.count), field_, b.first, b.count);
        Packed product = Packed::for_overwrite(larger, a.count + b.count - 1);
        Convolver{larger}.multiply(product.at(0), {factors.at(0), a.count}, {factors.at(a.count), b.count});
        repack(field_, out, *larger, product.at(0), product.size());
    }

    void by_transform(Out out, Coefficients a, Coefficients b, unsigned bits) const {
        const AdditiveFft transform{state_, bits};
        const Spectra spectra{transform, 2};
        const In left[]{spectra[0]};
        const In right[]{spectra[1]};
        transform.forward(spectra[0], a.first, a.count);
        transform.forward(spectra[1], b.first, b.count);
        transform.backward(out, 0, a.count + b.count - 1, left, right);
    }

    const StatePointer& state_;
    const FieldState& field_;
    std::size_t stride_;
};

/// In characteristic 2 the cross terms of a square cancel.
Packed binary_square(const Packed& a) {
    Packed rows = zeros(a.state(), 2 * a.size());
    a.state()->square(rows.at(0), a.at(0), a.size());
    Packed spread{a.state(), rows.size()};
    transpose_elements(*a.state(), spread.at(0), rows.at(0), 2, a.size());
    spread.resize(spread.size() - 1);
    return spread;
}

} // namespace

std::size_t schoolbook_length(const FieldState& field) noexcept {
    return std::max<std::size_t>((field.stride() <= sizeof(Word) ? 512 : 256) / field.stride(), 4);
}

Word product_work(const FieldState& field, std::size_t a_count, std::size_t b_count) {
    const auto [shorter, longer] = std::minmax(a_count, b_count);
    if (shorter == 0) return 0;
    if (const LevelState* const level = field.degree() > 1 ? borrowed_level(field, shorter, shorter) : nullptr) {
        return product_work(*level, shorter, longer);
    }
    const FieldState* const base = substituted_field(field);
    DoubleWord products = (longer + shorter - 1) / shorter;
    for (std::size_t length = shorter;; length = (length + 1) / 2, products *= 3) {
        if (length <= schoolbook_length(field)) return work_of(field, products * length * length);
        if (field.degree() == 1) return work_of(field, products * 64 * length * std::bit_width(length));
        if (base != nullptr && suits_substitution(field, length, length)) {
            const std::size_t spread = 2 * length * (field.degree() / base->degree());
            const DoubleWord work = products * (product_work(*base, spread, spread) + work_of(field, 2 * length));
            return static_cast<Word>(std::min<DoubleWord>(work, most_work));
        }
        const unsigned bits = transform_bits(field, length, length);
        if (bits != 0) return work_of(field, products * 2 * bits << bits);
    }
}

void convolve(const StatePointer& state, Out out, In a, std::size_t a_count, In b, std::size_t b_count) {
    Convolver{state}.multiply(out, {a, a_count}, {b, b_count});
}

std::size_t low_zeros(const Packed& a) noexcept {
    std::size_t count = 0;
    while (count + 1 < a.size() && a.state()->is_zero(a.at(count))) ++count;
    return count;
}

Packed convolve(const Packed& a, const Packed& b) {
    const FieldState& field = *a.state();
    if (a.empty() || b.empty()) return Packed{a.state()};
    if (&a == &b && field.characteristic() == 2) return binary_square(a);

    const std::size_t i = low_zeros(a);
    const std::size_t j = low_zeros(b);
    check_work(product_work(field, a.size() - i, b.size() - j), "a product of polynomials");
    Packed product = zeros(a.state(), a.size() + b.size() - 1);
    convolve(a.state(), product.at(i + j), a.at(i), a.size() - i, b.at(j), b.size() - j);
    return product;
}

} // namespace nimbers::detail
