#pragma once

// What one instruction set provides.
//
// A *limb* is 64 bits of a label. In the *working form*, each limb is written in the basis 1, t, ..., t^63 of
// GF(2^64), where t is the nimber 2^63. It is the same on every kernel. There a product of limbs is a carry-less
// product and a reduction, and the step from GF(2^64) up, x^2 = x + t, costs only a shift.

#include <nimbers/kernels/detail/words.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace nimbers::detail {

/// The minimal polynomial of t, without its leading term t^64.
inline constexpr Word limb_modulus = 0xf13c1a956ed92e8b;
/// t^128 divided by that polynomial, without its leading term: Barrett's constant.
inline constexpr Word limb_reciprocal = 0x8d11b03b94ab1348;

inline constexpr std::size_t longest_joined_square = 16;

inline constexpr std::size_t longest_carryless_leaf = 10;

/// Each level of Karatsuba's method takes its size, rounded up, and there are fewer than 32 levels.
constexpr std::size_t carryless_scratch(std::size_t size) noexcept {
    return 2 * size + 6 * std::size_t{32};
}

/// A modulus f of n words, 1 or 2, with F = x^shift f of degree 64n.
struct ShortModulus {
    /// F and x^128n / F, without their leading terms.
    Word tail[2], reciprocal[2];
    unsigned shift;
};

/// Arithmetic in GF(2)[x]. A result lies apart from the operands unless it is said not to.
struct CarrylessKernel {
    /// Karatsuba's method on nonempty operands of one size. Past the leaves it needs carryless_scratch(size) words.
    void (*multiply)(Word* out, const Word* a, const Word* b, std::size_t size, Word* scratch);
    /// The least size of operands whose product is quicker by the FFT.
    std::size_t least_by_fft;
    /// Adds to size + 1 words.
    void (*add_multiple)(Word* out, const Word* a, std::size_t size, Word factor);
    void (*square)(Word* out, const Word* a, std::size_t size);
    /// Multiplies the column (a, b) by the matrix, in place and modulo x^(64 size). The size is even.
    void (*transform)(Word* a, Word* b, std::size_t size, const Word (&matrix)[2][2]);
    /// For arrays of residues of one word, and of two. `out` may be an operand.
    void (*multiply_residues[2])(Word* out, const Word* a, const Word* b, std::size_t count, const ShortModulus& f);
};

/// Steps of the additive FFT, each followed by its inverse, on `count` blocks of two halves of `half` words.
struct FftKernel {
    /// In block k, adds twiddles[k] + offset times the high half to the low, and then the low half to the high.
    void (*butterflies[2])(Word* a, std::size_t half, std::size_t count, const Word* twiddles, Word offset);
    /// Divides a block by x^(64 half) + x^shift in GF(2)[x], and leaves the quotient above the remainder. The shift is
    /// a power of two, up to 32 half.
    void (*fold[2])(Word* a, std::size_t half, std::size_t count, std::size_t shift);
};

/// Bit matrices of side 64, side by side.
struct alignas(64) BitSquares {
    static constexpr std::size_t count = 8;
    Word rows[64][count];
};

/// The rows of a bit matrix, which start `stride` words apart.
template <class W>
struct BitRows {
    W* words;
    std::size_t stride;
};

struct Kernel : WordKernel {
    /// For labels of four limbs, and of eight.
    void (*multiply_256)(Word* out, const Word* a, const Word* b);
    void (*multiply_512)(Word* out, const Word* a, const Word* b);
    /// For labels of 1, 2, 4 and 8 bytes.
    ArrayKernel labels[4];
    /// Sums of `bytes` bytes. `out` may be an operand.
    void (*add)(void* out, const void* a, const void* b, std::size_t bytes);

    /// Changes the basis of `count` limbs, in place or not.
    void (*to_working)(void* out, const void* labels, std::size_t count);
    void (*to_labels)(void* out, const void* working, std::size_t count);

    // The rest is in the working form. A *block* is an element of `size` limbs, a power of two.

    Word (*multiply_limb)(Word a, Word b);
    ArrayKernel limbs;
    /// Multiplies the blocks of `a` by those of `b`, which start `b_stride` limbs apart: `size`, or 0 for one factor.
    /// `out` may be `a`, or `b` unless that is one factor for several blocks.
    void (*multiply_blocks)(Word* out, const Word* a, const Word* b, std::size_t b_stride, std::size_t size,
                            std::size_t count);
    /// Multiplies each block by the h of its level, the nimber 2^(64 size - 1), for which x^2 = x + h one level up.
    void (*blocks_times_h)(Word* a, std::size_t size, std::size_t count);
    /// How many blocks those two work on at once.
    std::size_t lanes;
    /// Turns the squares of a block's limbs into the square of the block, and back. Up to longest_joined_square limbs.
    void (*join_squares)(Word* a, std::size_t size, std::size_t count);
    void (*split_squares)(Word* a, std::size_t size, std::size_t count);

    /// Adds the lowest `size` words of a product in GF(2)[x], for a size that is a multiple of four.
    void (*add_low_product)(Word* out, const Word* a, const Word* b, std::size_t size);
    /// The least size of a block whose product is taken through power series.
    std::size_t least_by_series;

    CarrylessKernel carryless;
    FftKernel fft;
    void (*transpose)(BitSquares& squares);
    /// Adds a b to c, where `a` has `rows` rows and `b` has `depth` rows of `width` words. Entries of `a` past column
    /// `depth` are ignored.
    void (*add_bit_product)(BitRows<Word> c, BitRows<const Word> a, BitRows<const Word> b, std::size_t rows,
                            std::size_t depth, std::size_t width);
};

/// The kernel in use. Once this has returned, the tables of kernels/binary/tables.hpp are ready.
inline const Kernel& kernel() {
    return static_cast<const Kernel&>(word_kernel());
}

struct KernelChoice {
    std::string_view name;
    const Kernel* kernel;
    /// The instructions that it needs, for messages.
    std::string_view needs;
    bool supported;
    /// Whether the loops of kernels/digits run on AVX2 and FMA while it is in use.
    bool wide_vectors = false;
};

/// The kernels built for this family of processors, fastest first.
std::vector<KernelChoice> kernel_choices();

/// Switches the whole process to another kernel, for tests and benchmarks. Existing values stay valid.
void use_kernel(const Kernel& chosen);

extern const Kernel portable_kernel;
extern const Kernel pclmul_kernel;
extern const Kernel avx2_kernel;
extern const Kernel vpclmul_kernel;
extern const Kernel avx512_kernel;
extern const Kernel pmull_kernel;

} // namespace nimbers::detail
