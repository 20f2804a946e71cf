#include "expression/evaluate/integer_arithmetic.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nimbers::detail {
namespace {

void check_integer_bits(double bits) {
    if (bits > static_cast<double>(limits::integer_bits)) {
        throw LimitExceeded{
            "this integer is too large: integer arithmetic is limited to 2^25 bits, and labels to 2^24"};
    }
}

void divide_exactly(Integer& left, const Integer& right) {
    if (right.is_zero()) throw DivisionByZero{};
    Integer quotient;
    Integer remainder;
    divide_qr(left, right, quotient, remainder);
    if (!remainder.is_zero()) {
        throw DomainError{abbreviate(left) + "/" + abbreviate(right) +
                          " is not a whole number, as an exponent, a count or anything in brackets must be\n" +
                          abbreviate(right) + " does not divide " + abbreviate(left) +
                          (left == 1 && right == 2 ? "; for a square root, write sqrt(x)" : "")};
    }
    left = std::move(quotient);
}

void raise_integer(Integer& base, const Integer& exponent) {
    if (exponent.sign() < 0) throw DomainError{"a power in integer arithmetic cannot have a negative exponent"};
    Word effective = low_word(exponent);
    if (bit_length(base) <= 1) {
        if (!exponent.is_zero()) effective = 2 - effective % 2;
    } else {
        check_integer_bits(fits_word(exponent) ? binary_logarithm(base) * static_cast<double>(effective) : HUGE_VAL);
    }
    mpz_pow_ui(mpz(base), mpz(base), effective);
}

/// n (n - 1) ... (n - k + 1) / k! for any n, and 0 for negative k.
void choose(Integer& n, Integer k) {
    const bool is_negated = n.sign() < 0 && residue(k, 2) == 1;
    if (n.sign() < 0) n = k - n - 1;
    if (k.sign() < 0 || k > n) {
        n = 0;
        return;
    }
    k = std::min<Integer>(k, n - k);
    // The coefficient is at most (e n / k)^k.
    const double bits_a_factor = k.is_zero() ? 0 : binary_logarithm(n) - binary_logarithm(k) + std::numbers::log2e;
    check_integer_bits(fits_word(k) ? bits_a_factor * static_cast<double>(low_word(k)) : HUGE_VAL);
    mpz_bin_ui(mpz(n), mpz(n), low_word(k));
    if (is_negated) n = -n;
}

} // namespace

void apply_to_integers(Operation operation, Integer& left, const Integer& right) {
    switch (operation) {
    case Operation::add: left += right; break;
    case Operation::subtract: left -= right; break;
    case Operation::multiply:
        check_integer_bits(static_cast<double>(bit_length(left) + bit_length(right)) - 1);
        left *= right;
        break;
    case Operation::divide: divide_exactly(left, right); break;
    case Operation::remainder:
        if (right.is_zero()) throw DivisionByZero{};
        mpz_mod(mpz(left), mpz(left), mpz(right));
        break;
    case Operation::gcd: mpz_gcd(mpz(left), mpz(left), mpz(right)); break;
    case Operation::binomial: choose(left, right); break;
    default: raise_integer(left, right);
    }
    check_integer_bits(static_cast<double>(bit_length(left)));
}

void apply_ordinary(Operation operation, Value& left, const Value& right) {
    if (std::holds_alternative<Integer>(left) && std::holds_alternative<Integer>(right)) {
        return apply_to_integers(operation, std::get<Integer>(left), std::get<Integer>(right));
    }
    if (const auto* const n = std::get_if<Integer>(std::holds_alternative<Integer>(left) ? &left : &right);
        n != nullptr && n->sign() < 0) {
        throw DomainError{abbreviate(*n) + " is negative, so it has no sum, product or power with an infinite ordinal"};
    }
    // A long sum grows in place.
    Ordinal a = std::holds_alternative<Ordinal>(left) ? std::get<Ordinal>(std::move(left)) : ordinal_of(left);
    const Ordinal b = ordinal_of(right);
    if (operation == Operation::add) {
        a += b;
    } else {
        a = operation == Operation::multiply ? a * b : pow(a, b);
    }
    left = ordinary_value(std::move(a));
}

} // namespace nimbers::detail
