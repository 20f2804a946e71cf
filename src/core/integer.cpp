#include <nimbers/core/integer.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>

namespace nimbers::detail {

Integer from_limbs(std::span<const Word> words) {
    Integer n;
    if (words.empty()) return n;
    const auto size = static_cast<mp_size_t>(words.size());
    std::ranges::copy(words, mpz_limbs_write(mpz(n), size));
    mpz_limbs_finish(mpz(n), size);
    return n;
}

Integer integer_power(Word base, std::size_t exponent) {
    Integer n;
    mpz_ui_pow_ui(mpz(n), base, exponent);
    return n;
}

double binary_logarithm(const Integer& n) noexcept {
    long shift = 0;
    const double mantissa = mpz_get_d_2exp(&shift, mpz(n));
    return std::log2(std::abs(mantissa)) + static_cast<double>(shift);
}

bool is_prime(Word n) {
    // GMP runs the Baillie-PSW test, which no composite below 2^64 passes.
    const Integer candidate{n};
    return mpz_probab_prime_p(mpz(candidate), 25) != 0;
}

std::size_t hash_limbs(std::span<const Word> words) noexcept {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

} // namespace nimbers::detail
