#include "kernels/binary/working_form.hpp"

#include "kernels/binary/shear.hpp"
#include "kernels/binary/tables.hpp"
#include "kernels/isa/limb_arrays.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail::working {
namespace {

void shear_by_h(Word* a, size_t limbs, size_t half) {
    Scratch scratch{limbs / 2};
    shear(a, limbs, half, scratch.words(), [half](Word* highs, size_t count) { times_h(highs, half, count); });
}

} // namespace

// (a0 + a1 x)^2 = a0^2 + h a1^2 + a1^2 x, from the limbs up.
void square(Word* out, const Word* a, size_t size, size_t count) {
    const size_t limbs = size * count, piece = std::min(size, longest_joined_square);
    multiply(out, a, a, 1, limbs);
    kernel().join_squares(out, piece, limbs >> std::countr_zero(piece));
    for (size_t half = piece; half < size; half *= 2) shear_by_h(out, limbs, half);
}

// The steps of square, undone in the opposite order.
void sqrt(Word* out, const Word* a, size_t size, size_t count) {
    const size_t limbs = size * count, piece = std::min(size, longest_joined_square);
    if (out != a) std::copy_n(a, limbs, out);
    for (size_t half = size / 2; half >= piece; half /= 2) shear_by_h(out, limbs, half);
    kernel().split_squares(out, piece, limbs >> std::countr_zero(piece));
    map_limbs(limb_frobenius(63), out, out, limbs);
}

// The conjugate (a0 + a1) + a1 x, divided by the norm a0 (a0 + a1) + h a1^2, which lies one level down.
void invert(Word* out, const Word* a, size_t size) {
    if (size == 1) {
        const Tables& t = tables();
        *out = t.to_working(word_inverse(t.to_labels(*a)));
        return;
    }
    const size_t half = size / 2;
    Scratch scratch{size};
    Word* const norm = scratch.words();
    Word* const term = norm + half;
    std::copy_n(a, size, norm);
    for (size_t i = 0; i < half; ++i) {
        out[i] = norm[i] ^ term[i];
        out[half + i] = term[i];
    }
    square(term, term, half);
    times_h(term, half);
    multiply(norm, norm, out, half);
    for (size_t i = 0; i < half; ++i) norm[i] ^= term[i];
    invert(norm, norm, half);
    scale(out, norm, out, half, 2);
}

} // namespace nimbers::detail::working
