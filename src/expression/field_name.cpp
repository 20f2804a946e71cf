#include <nimbers/expression/field_name.hpp>

#include <nimbers/field/tower.hpp>
#include <nimbers/models/fan_paar_field.hpp>
#include <nimbers/models/limits.hpp>
#include <nimbers/models/polynomial_field.hpp>

#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "expression/evaluate/polynomial_text.hpp"
#include "field/access.hpp"
#include "models/fields/conway.hpp"
#include "models/fields/residues.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace nimbers {
namespace {

/// The name in lower case and without white space.
std::string canonical_spelling(std::string_view name) {
    std::string spelling;
    while (!name.empty()) {
        const std::size_t space = detail::space_length(name);
        if (space == 0) spelling += name.front();
        name.remove_prefix(std::max<std::size_t>(space, 1));
    }
    return detail::to_lower(spelling);
}

/// What stands between "function(" and a last ")".
std::optional<std::string_view> argument_text(std::string_view name, std::string_view function) {
    if (!name.starts_with(std::string{function} + '(') || !name.ends_with(')')) return std::nullopt;
    return name.substr(function.size() + 1, name.size() - function.size() - 2);
}

struct PrimePower {
    Integer prime;
    std::size_t exponent = 1;
};

/// Writes n as a power of a prime. The search is quick at any length, since only primes below 2^32 are of use.
std::optional<PrimePower> as_prime_power(const Integer& n) {
    if (n < 2) return std::nullopt;
    for (detail::Word divisor = 2; divisor < 1000; ++divisor) {
        if (detail::residue(n, divisor) != 0) continue;
        PrimePower power{Integer{divisor}};
        // Raising to the one exponent that could fit is far quicker than dividing out the factors.
        power.exponent = std::llround(detail::binary_logarithm(n) / std::log2(divisor));
        return detail::integer_power(divisor, power.exponent) == n ? std::optional{power} : std::nullopt;
    }
    PrimePower power{n};
    Integer root;
    for (unsigned k = 2;
         k <= detail::bit_length(power.prime) / 9 && (k == 2 || detail::bit_length(power.prime) <= 4096);) {
        if (mpz_root(detail::mpz(root), detail::mpz(power.prime), k) != 0) {
            power = {root, power.exponent * k};
        } else {
            ++k;
        }
    }
    if (!detail::fits_word(power.prime)) {
        throw LimitExceeded{"no level of a tower has that size: a characteristic must be a prime below 2^32"};
    }
    return detail::is_prime(detail::low_word(power.prime)) ? std::optional{power} : std::nullopt;
}

Field tower_in_base(const Integer& base) {
    const std::optional<PrimePower> power = as_prime_power(base);
    if (power && power->exponent == 1) return Tower{base};
    std::string message = "base " + detail::abbreviate(base) + " has no tower, because it is not prime";
    if (power) message += "\nthe tower in base " + format_label(power->prime) + " is " + Tower{power->prime}.name();
    throw DomainError{message};
}

Integer size_in_name(std::string_view text) {
    if (text.find(',') == std::string_view::npos) return detail::evaluate_integer(text);
    throw ParseError{"GF takes only a size, as in GF(2^8), and names a level of a tower\nthe GF(2^8) of Sage, GAP and "
                     "Magma is conway(2,8)",
                     0};
}

Field level_of_size(const Integer& size) {
    const std::optional<PrimePower> power = as_prime_power(size);
    if (!power) {
        throw DomainError{"the size of a field must be a power of a prime, and " + detail::abbreviate(size) +
                          " is not"};
    }
    const Tower tower{power->prime};
    if (std::has_single_bit(power->exponent)) return tower.level(std::countr_zero(power->exponent));
    const std::string p = format_label(power->prime);
    const std::string n = std::to_string(power->exponent);
    const bool has_conway = detail::conway_modulus(power->prime, Integer{power->exponent}).has_value();
    const bool has_modulus = detail::is_modulus_within_limit(detail::low_word(power->prime), power->exponent);
    const std::string conway = has_conway ? "conway(" + p + "," + n + ") or " : "";
    const std::string way_out =
        has_modulus ? "\nfor a field of that size, use " + conway + "poly(" + p + ", MODULUS)" : "";
    throw DomainError{"GF(" + (size < 10'000 ? format_label(size) : p + "^" + n) + ") is no level of the tower " +
                      tower.name() + ": its degree, " + n + ", is not a power of two" + way_out};
}

/// The text before and after the first comma. `usage` says what the two are.
std::pair<std::string_view, std::string_view> two_arguments(std::string_view text, const std::string& usage) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma == 0 || comma + 1 == text.size()) throw ParseError{usage, 0};
    return {text.substr(0, comma), text.substr(comma + 1)};
}

/// A polynomial in x with the stars that people leave out, as in 2x and (x+1)(x+2), put in.
std::string with_product_signs(std::string_view text) {
    const auto is_hex_digit = [](char c) { return detail::is_digit(c) || (c >= 'a' && c <= 'f'); };
    std::string signed_text;
    bool after_operand = false;
    while (!text.empty()) {
        const auto end_of_run = [&](std::size_t from, auto belongs) {
            while (from < text.size() && belongs(text[from])) ++from;
            return from;
        };
        const bool is_number = detail::is_digit(text.front());
        const bool is_hexadecimal = text.starts_with("0x") && end_of_run(2, is_hex_digit) > 2;
        const std::string_view token =
            text.substr(0, is_hexadecimal ? end_of_run(2, is_hex_digit)
                           : is_number    ? end_of_run(0, detail::is_digit)
                                          : std::max<std::size_t>(end_of_run(0, detail::is_letter), 1));
        if (after_operand && (token == "x" || token == "(")) signed_text += '*';
        after_operand = is_number || token == "x" || token == ")";
        signed_text += token;
        text.remove_prefix(token.size());
    }
    return signed_text;
}

Field field_of_modulus(std::string_view arguments) {
    const auto [p, modulus] = two_arguments(arguments, "poly takes a prime and a modulus, as in poly(2, x^3+x+1)");
    // This bounds each part of the text, which in a quotient may be longer than any modulus for this prime.
    const auto check = [](const Integer& degree, const detail::FieldState*) {
        if (degree <= limits::binary_modulus_bits) return;
        throw LimitExceeded{"the modulus is past the limit: a polynomial field has at most " +
                            std::to_string(limits::binary_modulus_bits) + " bits, and fewer for odd p"};
    };
    const PrimeField prime_field{detail::evaluate_integer(p)};
    try {
        return PolynomialField{detail::parse_polynomial_within(with_product_signs(modulus), prime_field, check, {})};
    } catch (const detail::LabelOutsideField& error) {
        throw DomainError{detail::cause_of(error) + "\nwrite the modulus in x, with its coefficients reduced modulo " +
                          std::to_string(prime_field.characteristic())};
    }
}

Field conway_field(std::string_view arguments) {
    const auto [p, degree] = two_arguments(arguments, "conway takes a prime and a degree, as in conway(2,8)");
    return PolynomialField::conway(detail::evaluate_integer(p), detail::evaluate_integer(degree));
}

Field fan_paar_field(const Integer& bits) {
    if (bits > 0 && lsb(bits) == msb(bits)) return FanPaarField{lsb(bits)};
    throw DomainError{"no Fan-Paar field has " + detail::abbreviate(bits) +
                      " bits: the number must be a power of two, as in fanpaar(128)"};
}

std::optional<Field> find_field(std::string_view name) {
    if (name == "nim") return Tower{2};
    if (name == "ter") return Tower{3};
    if (name.starts_with("on") && name.size() > 2 && std::ranges::all_of(name.substr(2), detail::is_digit)) {
        return tower_in_base(parse_label(name.substr(2)));
    }
    if (const auto size = argument_text(name, "gf")) return level_of_size(size_in_name(*size));
    if (name == "aes") return PolynomialField::aes();
    if (name == "ghash") return PolynomialField::ghash();
    if (const auto arguments = argument_text(name, "poly")) return field_of_modulus(*arguments);
    if (const auto arguments = argument_text(name, "conway")) return conway_field(*arguments);
    if (const auto bits = argument_text(name, "fanpaar")) return fan_paar_field(detail::evaluate_integer(*bits));
    return std::nullopt;
}

} // namespace

Field parse_field(std::string_view name) {
    std::optional<Field> field;
    try {
        field = find_field(canonical_spelling(name));
    } catch (Error& error) {
        // A place in the respelled name would mean nothing to the caller.
        error.set_place({0, name.size()});
        throw;
    }
    if (field) return *field;
    throw ParseError{"unknown field " + detail::quote(name) +
                         "\nfields are named like nim, ter, on5, GF(256), GF(3^4), poly(2, x^3+x+1), conway(2,8), aes, "
                         "ghash and fanpaar(128)",
                     0, name.size()};
}

} // namespace nimbers
