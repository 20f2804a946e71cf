// NEON and PMULL: 64-bit Arm with the cryptographic extension.

#include "kernels/isa/assemble.hpp"

#include <arm_neon.h>

namespace nimbers::detail {
namespace {

/// The Vector of vector_lanes.hpp and byte_planes.hpp.
struct Neon {
    using Value = uint8x16_t;

    static Value load(const void* from) { return vld1q_u8(static_cast<const std::uint8_t*>(from)); }
    static void store(void* to, Value a) { vst1q_u8(static_cast<std::uint8_t*>(to), a); }
    static Value broadcast(Word a) { return vreinterpretq_u8_u64(vdupq_n_u64(a)); }
    static Value from_limb(Word a) { return broadcast(a); }
    static Word limb(Value a) { return vgetq_lane_u64(vreinterpretq_u64_u8(a), 0); }
    static Value load_limb(const void* from) { return from_limb(read<Word>(from)); }
    static void store_limb(void* to, Value a) { write(to, 0, limb(a)); }
    static Value straddle(Value a, Value b) { return vextq_u8(a, b, 8); }
    static Value total(Value a) { return a; }

    static Value multiply_even(Value a, Value b) {
        return vreinterpretq_u8_p128(
            vmull_p64(vgetq_lane_p64(vreinterpretq_p64_u8(a), 0), vgetq_lane_p64(vreinterpretq_p64_u8(b), 0)));
    }
    static Value multiply_odd(Value a, Value b) {
        return vreinterpretq_u8_p128(vmull_high_p64(vreinterpretq_p64_u8(a), vreinterpretq_p64_u8(b)));
    }
    static Value times_t(Value a, Value tails) {
        const int64x2_t limbs = vreinterpretq_s64_u8(a);
        const Value overflows = vreinterpretq_u8_u64(vcltzq_s64(limbs));
        return vreinterpretq_u8_s64(vshlq_n_s64(limbs, 1)) ^ (overflows & tails);
    }

    template <size_t Bytes>
    static void interleave(Value& a, Value& b) {
        const Value x = a, y = b;
        if constexpr (Bytes == 1) {
            a = vzip1q_u8(x, y);
            b = vzip2q_u8(x, y);
        } else if constexpr (Bytes == 2) {
            a = vreinterpretq_u8_u16(vzip1q_u16(vreinterpretq_u16_u8(x), vreinterpretq_u16_u8(y)));
            b = vreinterpretq_u8_u16(vzip2q_u16(vreinterpretq_u16_u8(x), vreinterpretq_u16_u8(y)));
        } else if constexpr (Bytes == 4) {
            a = vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y)));
            b = vreinterpretq_u8_u32(vzip2q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y)));
        } else {
            a = vreinterpretq_u8_u64(vzip1q_u64(vreinterpretq_u64_u8(x), vreinterpretq_u64_u8(y)));
            b = vreinterpretq_u8_u64(vzip2q_u64(vreinterpretq_u64_u8(x), vreinterpretq_u64_u8(y)));
        }
    }

    static Value table(const void* bytes) { return load(bytes); }
    static Value shuffle(Value table, Value indices) { return vqtbl1q_u8(table, indices); }
    static Value low_nibbles(Value a) { return a & vdupq_n_u8(0x0f); }
    static Value high_nibbles(Value a) { return vshrq_n_u8(a, 4); }
    /// The sum saturates, so that the logarithm of zero stays outside the table.
    static Value add_modulo_15(Value a, Value b) {
        const Value sum = vqaddq_u8(a, b);
        return vminq_u8(sum, vsubq_u8(sum, vdupq_n_u8(15)));
    }
};

} // namespace

constinit const Kernel pmull_kernel = assemble_kernel<ShuffleIsa<Neon, Neon>>();

} // namespace nimbers::detail
