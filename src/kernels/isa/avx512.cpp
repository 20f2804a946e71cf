// AVX-512 with VPCLMULQDQ and GFNI: Zen 4 and later, and Intel's server cores since Ice Lake. One instruction maps
// bytes into the AES field and another multiplies them there, so that labels need no large tables.

#include "kernels/isa/zmm.hpp"

#include "kernels/isa/assemble.hpp"

namespace nimbers::detail {
namespace {

struct AesBytes {
    using Vector = Zmm;
    using Value = Zmm::Value;
    using Wide = Value;
    using Map = BitMatrix;

    static Value enter(Value a) { return apply(shared_tables.to_aes, a); }
    static Value leave(Value a) { return apply(shared_tables.from_aes, a); }
    static Value multiply(Value a, Value b) { return Zmm::aes_product(a, b); }
    static Value times_h(Value a) { return multiply(a, Zmm::broadcast(shared_tables.aes_h)); }

    static Map scaling(std::uint8_t factor) { return shared_tables.matrix_scale[factor]; }
    static Value apply(Map map, Value a) { return Zmm::transform(a, Zmm::broadcast(map)); }
};

constexpr Word each_byte = 0x0101010101010101;

/// Limb j has j in each byte.
inline Zmm::Value limb_numbers() {
    return _mm512_set_epi64(7 * each_byte, 6 * each_byte, 5 * each_byte, 4 * each_byte, 3 * each_byte, 2 * each_byte,
                            each_byte, 0);
}

/// Changes the basis of eight limbs. Every limb of a vector gets byte j of all eight, and limb i sums their byte i.
NIMBERS_INLINE Zmm::Value change_basis(const ByteMaps& maps, Zmm::Value limbs) {
    constexpr Word first_bytes = 0x3830282018100800;
    Zmm::Value sum{};
    for (size_t j = 0; j < 8; ++j) {
        const Zmm::Value bytes = Zmm::permute(limbs, Zmm::broadcast(first_bytes + j * each_byte));
        sum ^= Zmm::transform(bytes, Zmm::load(maps.matrices[j]));
    }
    return Zmm::permute(sum, Zmm::broadcast(first_bytes) | limb_numbers());
}

NIMBERS_INLINE void change_by_matrices(const ByteMaps& maps, void* out, const void* a) {
    Zmm::store(out, change_basis(maps, Zmm::load(a)));
}

/// The product with a 64-bit label is an 8 by 8 matrix over GF(256), which fills one vector: a column to a limb.
struct MatrixProducts {
    using Value = Zmm::Value;

    static Word multiply_64(Word a, Word b) {
        const Xmm::Value halves = Zmm::total(Zmm::aes_product(matrix(enter(a), shared_tables.aes_products), spread(b)));
        return Xmm::limb(leave(halves ^ _mm_unpackhi_epi64(halves, halves)));
    }

    static DoubleWord multiply_128(DoubleWord a, DoubleWord b) {
        const Value a0 = enter(static_cast<Word>(a)), a1 = enter(static_cast<Word>(a >> 64));
        const Value b0 = spread(static_cast<Word>(b)), b1 = spread(static_cast<Word>(b >> 64));
        const Value both_low = Zmm::aes_product(matrix(a0, shared_tables.aes_products), b0);
        Value low = both_low ^ Zmm::aes_product(matrix(a1, shared_tables.aes_products_times_h), b1);
        Value high = both_low ^ Zmm::aes_product(matrix(a0 ^ a1, shared_tables.aes_products), b0 ^ b1);
        Zmm::interleave<8>(low, high);
        const Xmm::Value result = leave(Zmm::total(low ^ high));
        return Xmm::limb(result) | DoubleWord{Xmm::limb(_mm_unpackhi_epi64(result, result))} << 64;
    }

    /// Both operands change basis in one vector.
    static void multiply_256(Word* out, const Word* a, const Word* b) {
        alignas(Value) Word x[8], z[4];
        Zmm::store(x, change_basis(shared_tables.bytes_to_working, Zmm::join(Ymm::load(a), Ymm::load(b))));
        asm("" : "+m"(x)); // As in multiply_512.
        multiply_one_short<VectorLimb<Xmm>, 4>(z, x, x + 4);
        Ymm::store(out, Zmm::low(change_basis(shared_tables.bytes_to_labels, Zmm::join(Ymm::load(z), Ymm::Value{}))));
    }

private:
    NIMBERS_INLINE static Value enter(Word a) { return AesBytes::enter(Zmm::broadcast(a)); }
    NIMBERS_INLINE static Xmm::Value leave(Xmm::Value a) {
        return _mm_gf2p8affine_epi64_epi8(a, Xmm::broadcast(shared_tables.from_aes), 0);
    }
    /// Limb j has byte j of the label in each byte.
    NIMBERS_INLINE static Value spread(Word b) { return Zmm::shuffle(enter(b), limb_numbers()); }

    /// Each entry is a linear form in the bytes of `a`, and each rotation brings it another of them.
    template <int First = 0, int Count = 8>
    NIMBERS_INLINE static Value matrix(Value a, const Word (&forms)[8][8]) {
        if constexpr (Count == 1) {
            return Zmm::aes_product(Zmm::rotate_limbs<8 * First>(a), Zmm::load(forms[First]));
        } else {
            return matrix<First, Count / 2>(a, forms) ^ matrix<First + Count / 2, Count / 2>(a, forms);
        }
    }
};

struct Avx512 {
    using Segment = Xmm;
    using Limb = VectorLimb<Xmm>;
    using Lanes = VectorLanes<Zmm>;
    using Multiplier = Zmm;
    using Series = LowProduct<Zmm, Xmm>;
    using Chunk = Ymm::Value;
    using Products = MatrixProducts;
    template <class T>
    using Labels = PlaneArrays<T, AesBytes, Products>;
    using Basis = BasisByEights<change_by_matrices>;
    /// Measured on a Zen 5.
    static constexpr size_t least_by_series = 1 << 15, least_by_fft = 3600;
};

} // namespace

constinit const Kernel avx512_kernel = assemble_kernel<Avx512>();

} // namespace nimbers::detail
