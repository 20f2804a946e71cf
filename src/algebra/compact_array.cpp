#include <nimbers/algebra/detail/array.hpp>

#include "algebra/bits.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Adds `count` bits of `a`, from bit `first` on, to those of `out` from bit `at` on.
void add_bit_range(Word* out, std::size_t at, const Word* a, std::size_t first, std::size_t count) noexcept {
    while (count != 0) {
        const std::size_t taken = std::min(count, 64 - at % 64);
        Word piece = a[first / 64] >> first % 64;
        if (first % 64 + taken > 64) piece |= a[first / 64 + 1] << (64 - first % 64);
        out[at / 64] ^= (piece & ~Word{0} >> (64 - taken)) << at % 64;
        at += taken;
        first += taken;
        count -= taken;
    }
}

CompactArray combine_entries(const CompactArray& a, const CompactArray& b, FieldState::Operation operation) {
    const std::size_t size = std::max(a.size(), b.size());
    if (a.holds_bits() && b.holds_bits()) return {common_parent(a, b), gf2::sum(a.bits(), b.bits()), size};
    const ExpandedOperands operands{a, b};
    Packed result = operands.left();
    if (size > a.size()) result.resize(size);
    (operands.field().*operation)(result.at(0), result.at(0), operands.right().at(0), b.size());
    return CompactArray{operands.array(std::move(result))};
}

} // namespace

CompactArray::CompactArray(FieldArray elements)
    : elements_(std::move(elements)), size_{elements_.size()}, holds_bits_{is_gf2(state_of(*this))} {
    if (!holds_bits_) return;
    Packed& bytes = Access::packed(elements_);
    bits_.resize(gf2::words_for(size_));
    pack_bits(bits_.data(), bytes.at(0), size_);
    bytes = Packed{bytes.state()};
}

CompactArray::CompactArray(const Parent& parent, std::vector<Word> bits, std::size_t size)
    : elements_(Access::array(parent, Packed{parent.state})), bits_{std::move(bits)}, size_{size}, holds_bits_{true} {
    bits_.resize(gf2::words_for(size));
}

CompactArray CompactArray::zeros(const Parent& parent, std::size_t size) {
    if (!is_gf2(*parent.state)) return CompactArray{Access::array(parent, detail::zeros(parent.state, size))};
    if (size > limits::array_bytes) check_array_size(*parent.state, size);
    return {parent, {}, size};
}

Element CompactArray::operator[](std::size_t index) const {
    if (!holds_bits_) return elements_[index];
    const auto byte = static_cast<std::byte>(bits_[index / 64] >> index % 64 & 1);
    return unpack(parent_of(*this), &byte);
}

void CompactArray::set(std::size_t index, const Entry& value) {
    if (!holds_bits_) return elements_.set(index, value);
    const Element a = value.in(field());
    if (is_gf2(state_of(a))) {
        const Word bit = Word{1} << index % 64;
        bits_[index / 64] = (bits_[index / 64] & ~bit) | (a.is_zero() ? 0 : bit);
        return;
    }
    // In a whole tower, it lies in a higher level.
    FieldArray all = expanded();
    all.set(index, a);
    *this = CompactArray{std::move(all)};
}

FieldArray CompactArray::slice(std::size_t first, std::size_t count, std::ptrdiff_t step) const {
    if (!holds_bits_) return elements_.slice(first, count, step);
    const Parent parent = parent_of(*this);
    Packed bytes = Packed::for_overwrite(parent.state, count);
    if (step == 1 && first % 64 == 0) {
        unpack_bits(bytes.at(0), bits_.data() + first / 64, count);
    } else {
        for (std::size_t i = 0, at = first; i < count; ++i, at += static_cast<std::size_t>(step)) {
            *bytes.at(i) = static_cast<std::byte>(bits_[at / 64] >> at % 64 & 1);
        }
    }
    return Access::array(parent, std::move(bytes));
}

std::size_t CompactArray::significant_size() const noexcept {
    if (holds_bits_) return gf2::length(bits_);
    const Packed& packed = packed_of(elements_);
    std::size_t size = size_;
    while (size > 0 && packed.state()->is_zero(packed.at(size - 1))) --size;
    return size;
}

void CompactArray::resize(std::size_t size) {
    if (size == size_) return;
    holds_bits_ ? bits_.resize(gf2::words_for(size)) : Access::packed(elements_).resize(size);
    size_ = size;
}

void CompactArray::place(std::size_t at, const CompactArray& source, std::size_t first, std::size_t count) {
    if (holds_bits_) return add_bit_range(bits_.data(), at, source.bits_.data(), first, count);
    const auto include = [&](In from) {
        repack(state_of(*this), Access::packed(elements_).at(at), state_of(source), from, count);
    };
    include(source.holds_bits_ ? packed_of(source.slice(first, count)).at(0) : packed_of(source.elements_).at(first));
}

CompactArray operator+(const CompactArray& a, const CompactArray& b) {
    return combine_entries(a, b, &FieldState::add);
}

CompactArray operator-(const CompactArray& a, const CompactArray& b) {
    return combine_entries(a, b, &FieldState::subtract);
}

bool operator==(const CompactArray& a, const CompactArray& b) {
    if (a.size_ != b.size_) return false;
    if (a.holds_bits_ == b.holds_bits_) return a.holds_bits_ ? a.bits_ == b.bits_ : a.elements_ == b.elements_;
    return a.holds_bits_ ? a.expanded() == b.elements_ : b == a;
}

gf2::Matrix bit_matrix_of(const CompactArray& entries, std::size_t rows, std::size_t columns) {
    gf2::Matrix a{rows, columns};
    for (std::size_t i = 0; i < rows; ++i) add_bit_range(a[i].data(), 0, entries.bits().data(), i * columns, columns);
    return a;
}

CompactArray entries_of(const Parent& parent, const gf2::Matrix& a) {
    const std::size_t columns = a.columns();
    gf2::Bits bits(gf2::words_for(a.rows() * columns));
    for (std::size_t i = 0; i < a.rows(); ++i) add_bit_range(bits.data(), i * columns, a[i].data(), 0, columns);
    return {parent, std::move(bits), a.rows() * columns};
}

} // namespace nimbers::detail
