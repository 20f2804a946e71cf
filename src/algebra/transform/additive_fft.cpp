#include "algebra/transform/additive_fft.hpp"

#include <nimbers/algebra/elements.hpp>

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// b_0 = 1 and b_i^2 + b_i = b_(i-1). With s_i the i-th iterate of x^2 + x, which vanishes on the span of the first i
/// of them, s_i(b_j) = b_(j-i): so the twiddle of block t is the same sum of b_1, b_2, ... in every layer.
struct CantorBasis {
    std::vector<Storage> elements;
};

const CantorBasis& cantor_basis(const StatePointer& state) {
    return state->derived<CantorBasis>([&] {
        CantorBasis basis;
        // It lies in the subfield whose degree is the next power of two, and is cheapest to find in a small field.
        Element b = Access::field({least_base(state, std::bit_ceil(AdditiveFft::most_bits(*state)))}).one();
        for (unsigned i = 0; i < AdditiveFft::most_bits(*state); ++i) {
            if (i > 0) b = solve_quadratic(b).front();
            state->copy(basis.elements.emplace_back(state->stride()).data(), Access::data(raise_to({state}, b)));
        }
        return basis;
    });
}

/// Extends `size` sums at `sums` to the sums with every subset of `generators` as well. Returns their new number.
std::size_t extend_span(const FieldState& field, Out sums, std::size_t size, std::span<const Storage> generators) {
    for (const Storage& generator : generators) {
        const Out next = sums + size * field.stride();
        field.fill(next, generator.data(), size);
        field.add(next, next, sums, size);
        size *= 2;
    }
    return size;
}

} // namespace

unsigned AdditiveFft::most_bits(const FieldState& field) noexcept {
    constexpr std::size_t ample = 26;
    if (field.characteristic() != 2) return 0;
    return static_cast<unsigned>(std::min(ample, std::size_t{1} << std::countr_zero(field.degree())));
}

std::size_t AdditiveFft::shortest_shared(const FieldState& field) noexcept {
    return field.stride() < sizeof(Word) ? 1024 : field.stride() == sizeof(Word) ? 128 : 32;
}

AdditiveFft::AdditiveFft(const StatePointer& state, unsigned bits)
    : Transform{std::size_t{1} << bits, state->stride() << bits}, field_{*state}, bits_{bits},
      row_bits_{bits > 12 ? 8U : 4U}, row_{std::size_t{1} << row_bits_}, column_{std::size_t{1} << (bits - row_bits_)},
      upper_twiddles_{state, column_ / 2}, lower_twiddles_{state, row_ * column_} {
    const std::span<const Storage> basis = cantor_basis(state).elements;
    const unsigned column_bits = bits - row_bits_;
    extend_span(field_, upper_twiddles_.at(0), 1, basis.subspan(1, column_bits - 1));
    for (unsigned depth = 0; depth < row_bits_; ++depth) {
        const Out layer = lower_twiddles_.at(column_ << depth);
        extend_span(field_, layer, 1, basis.subspan(depth + 1, column_bits));
        extend_span(field_, layer, column_, basis.subspan(1, depth));
    }
}

// The points are the roots of s_bits, whose coefficients are those of (1 + y)^bits, with x^(2^i) for y^i.
std::vector<std::size_t> AdditiveFft::lower_exponents() const {
    std::vector<std::size_t> exponents;
    for (unsigned i = 0; i < bits_; ++i) {
        if ((i & bits_) == i) exponents.push_back(std::size_t{1} << i);
    }
    return exponents;
}

void AdditiveFft::forward(Out spectrum, In coefficients, std::size_t count) const {
    PackedScratch room{field_, length()};
    const Out table = room.at(0);
    field_.copy(table, coefficients, count);
    field_.set_zero(room.at(count), length() - count);
    // Zeros stay zeros in the new basis, so a short polynomial needs a smaller change.
    const unsigned bits = std::max(row_bits_, static_cast<unsigned>(std::countr_zero(std::bit_ceil(count))));
    expand(table, bits, row_bits_, 1, Direction::forward);
    change_basis(table, bits - row_bits_, row_, Direction::forward);
    upper_layers(table, length(), 0, Direction::forward);

    transpose_elements(field_, spectrum, table, column_, row_);
    change_basis(spectrum, row_bits_, column_, Direction::forward);
    lower_layers(spectrum, length(), 1, Direction::forward, table);
}

void AdditiveFft::backward(Out coefficients, std::size_t first, std::size_t count, std::span<const In> left,
                           std::span<const In> right) const {
    PackedScratch room{field_, 2 * length()};
    const Out table = room.at(0);
    const Out values = room.at(length());
    for (std::size_t i = 0; i < left.size(); ++i) {
        field_.multiply(i == 0 ? values : table, left[i], right[i], length());
        if (i != 0) field_.add(values, values, table, length());
    }
    lower_layers(values, length(), 1, Direction::backward, table);
    change_basis(values, row_bits_, column_, Direction::backward);
    transpose_elements(field_, table, values, row_, column_);

    upper_layers(table, length(), 0, Direction::backward);
    change_basis(table, bits_ - row_bits_, row_, Direction::backward);
    expand(table, bits_, row_bits_, 1, Direction::backward);
    field_.copy(coefficients, room.at(first), count);
}

/// Writes a polynomial of 2^bits coefficients, each `width` elements, in powers of y = x^(2^low_bits) + x.
void AdditiveFft::expand(Out data, unsigned bits, unsigned low_bits, std::size_t width, Direction direction) const {
    if (bits <= low_bits) return;
    const std::size_t half = width << (bits - 1);
    const std::size_t shift = half >> low_bits; // A power of y is x^half + x^shift.
    const auto add = [&](std::size_t to, std::size_t from, std::size_t count) {
        field_.add(data + to * field_.stride(), data + to * field_.stride(), data + from * field_.stride(), count);
    };
    if (direction == Direction::forward) {
        add(half, 2 * half - shift, shift);
        add(shift, half, half - shift);
    }
    expand(data, bits - 1, low_bits, width, direction);
    expand(data + half * field_.stride(), bits - 1, low_bits, width, direction);
    if (direction == Direction::backward) {
        add(shift, half, half - shift);
        add(half, 2 * half - shift, shift);
    }
}

/// From the powers of x to the products of distinct s_i. For k a power of two, s_k is x^(2^k) + x and
/// s_(k+i) is s_i(s_k), so the change falls apart into one in s_k and one in x.
void AdditiveFft::change_basis(Out data, unsigned bits, std::size_t width, Direction direction) const {
    if (bits <= 1) return;
    const unsigned low_bits = std::bit_floor(bits - 1);
    if (direction == Direction::forward) expand(data, bits, low_bits, width, direction);
    change_basis(data, bits - low_bits, width << low_bits, direction);
    for (std::size_t block = 0; block >> (bits - low_bits) == 0; ++block) {
        change_basis(data + block * (width << low_bits) * field_.stride(), low_bits, width, direction);
    }
    if (direction == Direction::backward) expand(data, bits, low_bits, width, direction);
}

void AdditiveFft::upper_layers(Out data, std::size_t count, std::size_t block, Direction direction) const {
    if (count == row_) return;
    const std::size_t half = count / 2;
    const Out high = data + half * field_.stride();
    if (direction == Direction::forward) {
        if (block != 0) field_.add_scaled(data, upper_twiddles_.at(block), high, half);
        field_.add(high, high, data, half);
    }
    upper_layers(data, half, 2 * block, direction);
    upper_layers(high, half, 2 * block + 1, direction);
    if (direction == Direction::backward) {
        field_.add(high, high, data, half);
        if (block != 0) field_.add_scaled(data, upper_twiddles_.at(block), high, half);
    }
}

void AdditiveFft::lower_layers(Out data, std::size_t count, std::size_t node, Direction direction, Out products) const {
    if (count == column_) return;
    const std::size_t half_bytes = count / 2 * field_.stride();
    const auto butterflies = [&] {
        for (Out low = data; low != data + half_bytes; low += column_ * field_.stride()) {
            const Out high = low + half_bytes;
            if (direction == Direction::backward) field_.add(high, high, low, column_);
            field_.multiply(products, lower_twiddles_.at(node * column_), high, column_);
            field_.add(low, low, products, column_);
            if (direction == Direction::forward) field_.add(high, high, low, column_);
        }
    };
    if (direction == Direction::forward) butterflies();
    lower_layers(data, count / 2, 2 * node, direction, products);
    lower_layers(data + half_bytes, count / 2, 2 * node + 1, direction, products);
    if (direction == Direction::backward) butterflies();
}

} // namespace nimbers::detail
