#pragma once

// Between polynomials and matrices over GF(2) and the kernels that work on their bits.

#include "algebra/arrays.hpp"
#include "algebra/work.hpp"
#include "kernels/binary/bit_matrix.hpp"
#include "kernels/binary/bit_packing.hpp"
#include "kernels/binary/bit_polynomial.hpp"

#include <utility>

namespace nimbers::detail {

inline bool is_gf2(const FieldState& field) noexcept {
    return field.characteristic() == 2 && field.base() == nullptr;
}

inline bool hold_bits(const Polynomial& f, const Polynomial& g) noexcept {
    return entries_of(f).holds_bits() && entries_of(g).holds_bits();
}

inline gf2::ConstWords bits_of(const Polynomial& f) noexcept {
    return entries_of(f).bits();
}

/// A result for two polynomials that hold bits, over the field where they meet.
inline Polynomial polynomial_of_bits(const Polynomial& f, const Polynomial& g, gf2::Bits bits) {
    Parent parent = parent_of(entries_of(f));
    parent.whole_tower |= parent_of(entries_of(g)).whole_tower;
    const std::size_t size = 64 * bits.size();
    return ArrayAccess::polynomial({parent, std::move(bits), size});
}

/// Whether a matrix goes to the kernels. They pad rows to whole words, which would swell a very thin one.
inline bool suits_bits(const CompactArray& entries, std::size_t rows, std::size_t columns) noexcept {
    return entries.holds_bits() && rows >= sizeof(Word) && columns >= sizeof(Word);
}

gf2::Matrix bit_matrix_of(const CompactArray& entries, std::size_t rows, std::size_t columns);
CompactArray entries_of(const Parent& parent, const gf2::Matrix& a);

/// Counts a kernel's progress as its share of so much work.
inline gf2::Progress progress_on(WorkMeter& meter, Word work) {
    return [&meter, work, counted = Word{0}](std::size_t done, std::size_t total) mutable {
        const auto reached = static_cast<Word>(DoubleWord{work} * done / total);
        meter.add(reached - std::exchange(counted, reached));
    };
}

} // namespace nimbers::detail
