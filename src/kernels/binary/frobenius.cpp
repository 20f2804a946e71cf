#include "kernels/binary/working_form.hpp"

#include "kernels/binary/shear.hpp"
#include "kernels/binary/tables.hpp"
#include "kernels/isa/limb_arrays.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>

namespace nimbers::detail::working {
namespace {

/// The automorphism a -> a^(2^steps). It sends each step x to x + s, where the shift s lies in the level below x.
/// The shift of `half` limbs starts at shifts[half].
struct Automorphism {
    size_t steps;
    const Word* shifts;

    /// `scratch` has half as many limbs as `a`.
    void apply(Word* a, size_t size, size_t count, Word* scratch) const {
        if (steps % 64 != 0) map_limbs(limb_frobenius(steps % 64), a, a, size * count);
        for (size_t half = 1; half < size; half *= 2) {
            if (steps % (128 * half) == 0) continue;
            shear(a, size * count, half, scratch,
                  [&](Word* highs, size_t blocks) { scale(highs, shifts + half, highs, half, blocks); });
        }
    }
};

/// Finds the shifts of an Automorphism by doubling: s(2k) = s(k) + s(k)^(2^k), and s(k + 1) = s(k)^2 + h.
/// Side by side, the shifts of all levels form one block of `size` limbs, and each lies in a subfield. So a level's
/// shear serves all the longer shifts at once.
void find_shifts(Word* shifts, size_t steps, size_t size) {
    Scratch scratch{2 * size};
    Word* const images = scratch.words();
    Word* const highs = images + size;
    const auto shear_levels = [&](Word* a, auto f) {
        for (size_t half = 1; 2 * half < size; half *= 2) {
            shear(a + 2 * half, size - 2 * half, half, highs, [&](Word* b, size_t blocks) { f(b, half, blocks); });
        }
    };
    constexpr Word t = 2;
    std::fill_n(shifts, size, 0);
    for (int bit = std::bit_width(steps); bit-- > 0;) {
        if (const size_t k = steps >> (bit + 1); k != 0) {
            std::copy_n(shifts, size, images);
            Automorphism{k, shifts}.apply(images, 1, size, highs);
            shear_levels(images, [&](Word* b, size_t half, size_t n) { scale(b, shifts + half, b, half, n); });
            kernel().add(shifts, shifts, images, size * sizeof(Word));
        }
        if ((steps >> bit & 1) != 0) {
            multiply(shifts, shifts, shifts, 1, size);
            shear_levels(shifts, times_h);
            for (size_t half = 1; half < size; half *= 2) shifts[2 * half - 1] ^= t;
        }
    }
}

/// On short blocks, finding the shifts costs many times more than applying them. So there a number of steps is cut
/// into three digits, and the shifts of each digit are kept once found: 2 MiB if all ever are.
constexpr size_t longest_kept_size = 1024;
constexpr size_t digit_masks[] = {0x003f, 0x07c0, 0xf800};

const Word* kept_shifts(size_t place, size_t steps, size_t size) {
    static constinit std::atomic<const Word*> kept[std::bit_width(longest_kept_size)][3][64]{};
    auto& slot = kept[std::countr_zero(size)][place][steps >> std::countr_zero(digit_masks[place])];
    const Word* earlier = slot.load(std::memory_order_acquire);
    if (earlier != nullptr) return earlier;
    auto shifts = std::make_unique<Word[]>(size);
    find_shifts(shifts.get(), steps, size);
    return slot.compare_exchange_strong(earlier, shifts.get()) ? shifts.release() : earlier;
}

} // namespace

void frobenius(Word* out, const Word* a, size_t steps, size_t size, size_t count) {
    if (steps == 1) return square(out, a, size, count);
    if (steps == 64 * size - 1) return sqrt(out, a, size, count);
    if (out != a) std::copy_n(a, size * count, out);
    if (steps == 0) return;
    if (size == 1) return map_limbs(limb_frobenius(steps), out, out, count);
    Scratch scratch{size * count / 2};
    if (size > longest_kept_size) {
        Scratch shifts{size};
        find_shifts(shifts.words(), steps, size);
        return Automorphism{steps, shifts.words()}.apply(out, size, count, scratch.words());
    }
    for (size_t place = 0; place < std::size(digit_masks); ++place) {
        const size_t part = steps & digit_masks[place];
        if (part != 0) Automorphism{part, kept_shifts(place, part, size)}.apply(out, size, count, scratch.words());
    }
}

} // namespace nimbers::detail::working
