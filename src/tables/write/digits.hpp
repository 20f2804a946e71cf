#pragma once

// Labels as append_label spells them, but through a pointer and eight digits at a time: a large table is mostly this.

#include <nimbers/core/label.hpp>

#include <boost/endian/conversion.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace nimbers::detail {

/// The four decimal digits of each number below 10^4, one to a byte, with the first in the lowest.
inline constexpr auto four_digits = [] {
    std::array<std::uint32_t, 10'000> digits{};
    for (std::uint32_t n = 1; n < digits.size(); ++n) digits[n] = digits[n / 10] >> 8 | n % 10 << 24;
    return digits;
}();

/// Eight digits, one to a byte, with the first in the lowest.
class EightDigits {
public:
    /// Of a number below 10^8.
    static EightDigits decimal(Word n) noexcept {
        const auto small = static_cast<std::uint32_t>(n);
        const Word parts = four_digits[small / 10'000] | Word{four_digits[small % 10'000]} << 32;
        return {parts, parts + '0' * ones};
    }

    /// Of the lowest 32 bits.
    static EightDigits hexadecimal(Word n) noexcept {
        Word parts = (n >> 16 & 0xffff) | (n & 0xffff) << 32;
        parts = (parts >> 8 | parts << 16) & 0x00ff'00ff'00ff'00ff;
        parts = (parts >> 4 | parts << 8) & 0x0f * ones;
        const Word letters = (parts + 6 * ones) >> 4 & ones;
        return {parts, parts + '0' * ones + ('a' - '0' - 10) * letters};
    }

    char* write(char* out) const noexcept { return store(out, characters_) + 8; }

    /// Without leading zeros, though it needs eight bytes at `out`.
    char* write_leading(char* out) const noexcept {
        const Word zeros = static_cast<unsigned>(std::countr_zero(values_ | Word{1} << 56)) / 8;
        return store(out, characters_ >> 8 * zeros) + 8 - zeros;
    }

private:
    static constexpr Word ones = 0x0101'0101'0101'0101;

    EightDigits(Word values, Word characters) noexcept : values_{values}, characters_{characters} {}

    static char* store(char* out, Word bytes) noexcept {
        boost::endian::native_to_little_inplace(bytes);
        return static_cast<char*>(std::memcpy(out, &bytes, sizeof bytes));
    }

    Word values_;
    Word characters_;
};

/// The bytes that the functions below need at `out` for a label of so many bits. Each returns the end of the label.
constexpr std::size_t label_room(std::size_t bits, Notation notation) noexcept {
    constexpr std::size_t spare = 10; // For 0x and one group of digits, or for GMP's sign and null.
    return spare + (notation == Notation::decimal ? bits * 30'103 / 100'000 : bits / 4);
}

[[gnu::always_inline]] inline char* write_word(char* out, Word n, Notation notation) noexcept {
    if (notation == Notation::hexadecimal) {
        *out++ = '0';
        *out++ = 'x';
        if (n >> 32 == 0) return EightDigits::hexadecimal(n).write_leading(out);
        return EightDigits::hexadecimal(n).write(EightDigits::hexadecimal(n >> 32).write_leading(out));
    }
    constexpr Word group = 100'000'000;
    if (n < group) return EightDigits::decimal(n).write_leading(out);
    const Word high = n / group;
    out = high < group
              ? EightDigits::decimal(high).write_leading(out)
              : EightDigits::decimal(high % group).write(EightDigits::decimal(high / group).write_leading(out));
    return EightDigits::decimal(n % group).write(out);
}

/// For limbs with no leading zero.
inline char* write_limbs(char* out, std::span<const Word> words, Notation notation) {
    if (words.size() > 1 && notation == Notation::decimal) {
        mpz_t number;
        mpz_get_str(out, 10, mpz_roinit_n(number, words.data(), static_cast<mp_size_t>(words.size())));
        return out + std::strlen(out);
    }
    out = write_word(out, words.empty() ? 0 : words.back(), notation);
    for (std::size_t i = words.size(); i > 1; --i) {
        const Word limb = words[i - 2];
        out = EightDigits::hexadecimal(limb).write(EightDigits::hexadecimal(limb >> 32).write(out));
    }
    return out;
}

/// The length of a label's text, for much less than the cost of writing it.
inline std::size_t label_length(const Integer& n, Notation notation) {
    if (notation == Notation::hexadecimal) return 2 + mpz_sizeinbase(mpz(n), 16);
    const std::size_t at_most = mpz_sizeinbase(mpz(n), 10);
    return at_most > 1 && n < integer_power(10, at_most - 1) ? at_most - 1 : at_most;
}

} // namespace nimbers::detail
