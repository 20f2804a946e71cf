#include "kernels/digits/digit_modulus.hpp"

#include "core/modular.hpp"

namespace nimbers::detail {

Word DigitModulus::power(Word base, Word exponent) const noexcept {
    Word result = 1;
    for (; exponent != 0; exponent /= 2, base = multiply(base, base)) {
        if (exponent % 2 != 0) result = multiply(result, base);
    }
    return result;
}

Word DigitModulus::invert(Word a) const noexcept {
    return a == 0 ? 0 : inverse_modulo(a, p_);
}

} // namespace nimbers::detail
