#include "kernels/binary/carryless.hpp"

#include "kernels/isa/memory.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// A schoolbook's products are nearly free where the CPU has an instruction for them.
size_t least_karatsuba_size(const Kernel& k) {
    return &k == &portable_kernel ? 4 : 24;
}

/// For a_size >= b_size > 0. Each level takes 4 ceil(a_size / 2) words of scratch.
void karatsuba(const Kernel& k, Word* out, const Word* a, size_t a_size, const Word* b, size_t b_size, Word* scratch) {
    if (b_size < least_karatsuba_size(k)) return k.carryless_schoolbook(out, a, a_size, b, b_size);
    const auto add_to = [&](Word* sum, const Word* term, size_t size) { k.add(sum, sum, term, size * sizeof(Word)); };
    const size_t half = (a_size + 1) / 2;
    const size_t a_rest = a_size - half;
    Word* const middle = scratch;
    Word* const deeper = scratch + 4 * half;
    if (b_size <= half) {
        karatsuba(k, out, a, half, b, b_size, deeper);
        std::fill_n(out + half + b_size, a_rest, 0);
        if (a_rest >= b_size) {
            karatsuba(k, middle, a + half, a_rest, b, b_size, deeper);
        } else {
            karatsuba(k, middle, b, b_size, a + half, a_rest, deeper);
        }
        return add_to(out + half, middle, a_rest + b_size);
    }
    const size_t b_rest = b_size - half;
    Word* const a_sum = scratch + 2 * half;
    Word* const b_sum = a_sum + half;
    std::copy_n(a, half, a_sum);
    std::copy_n(b, half, b_sum);
    add_to(a_sum, a + half, a_rest);
    add_to(b_sum, b + half, b_rest);
    karatsuba(k, middle, a_sum, half, b_sum, half, deeper);
    karatsuba(k, out, a, half, b, half, deeper);
    karatsuba(k, out + 2 * half, a + half, a_rest, b + half, b_rest, deeper);
    add_to(middle, out, 2 * half);
    add_to(middle, out + 2 * half, a_rest + b_rest);
    add_to(out + half, middle, std::min(a_size + b_size - half, 2 * half));
}

} // namespace

void carryless_multiply(Word* out, const Word* a, size_t a_size, const Word* b, size_t b_size) {
    if (a_size < b_size) return carryless_multiply(out, b, b_size, a, a_size);
    if (b_size == 0) {
        std::fill_n(out, a_size, 0);
        return;
    }
    const Kernel& k = kernel();
    constexpr size_t rounding = 4 * 64;
    Scratch<8192> scratch{b_size < least_karatsuba_size(k) ? 0 : 4 * a_size + rounding};
    karatsuba(k, out, a, a_size, b, b_size, scratch.words());
}

} // namespace nimbers::detail
