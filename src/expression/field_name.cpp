#include <nimbers/expression/field_name.hpp>

#include <nimbers/field/tower.hpp>
#include <nimbers/models/fan_paar_field.hpp>
#include <nimbers/models/limits.hpp>
#include <nimbers/models/polynomial_field.hpp>
#include <nimbers/ordinals/ordinal_field.hpp>

#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "expression/evaluate/polynomial_text.hpp"
#include "expression/named_embedding.hpp"
#include "field/access.hpp"
#include "models/embeddings/standard_map.hpp"
#include "models/fields/extension_field.hpp"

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
    for (unsigned k = 2; k <= detail::bit_length(power.prime) / 9 &&
                         (k == 2 || detail::bit_length(power.prime) <= limits::odd_modulus_bits);) {
        if (mpz_root(detail::mpz(root), detail::mpz(power.prime), k) != 0) {
            power = {root, power.exponent * k};
        } else {
            ++k;
        }
    }
    if (!detail::fits_word(power.prime)) {
        throw LimitExceeded{"no field within the limits has that size: a characteristic must be a prime below 2^32, "
                            "and a long label needs a degree that is a power of two"};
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
    throw ParseError{"GF takes only a size, as in GF(2^8), which is a level of a tower\nthe GF(2^8) of Sage, GAP and "
                     "Magma is conway(2,8)",
                     0};
}

Field field_of_size(const Integer& size) {
    const std::optional<PrimePower> power = as_prime_power(size);
    if (!power) {
        throw DomainError{"the size of a field must be a power of a prime, and " + detail::abbreviate(size) +
                          " is not"};
    }
    return detail::standard_field(PrimeField{power->prime}.characteristic(), power->exponent);
}

/// The text before and after the first comma outside parentheses. `usage` says what the two are.
std::pair<std::string_view, std::string_view> two_arguments(std::string_view text, const std::string& usage) {
    std::size_t comma = 0;
    for (std::ptrdiff_t depth = 0; comma < text.size() && (text[comma] != ',' || depth != 0); ++comma) {
        depth += text[comma] == '(' ? 1 : text[comma] == ')' ? -1 : 0;
    }
    if (comma == 0 || comma + 1 >= text.size()) throw ParseError{usage, 0};
    return {text.substr(0, comma), text.substr(comma + 1)};
}

Polynomial modulus_by_text(const Field& base, std::string_view modulus) {
    // This bounds each part of the text, which in a quotient may be longer than any modulus for this prime.
    const auto check = [](const Integer& degree, const detail::FieldState* coefficients) {
        if (degree * (coefficients != nullptr ? coefficients->degree() : 1) <= limits::binary_modulus_bits) return;
        throw LimitExceeded{"the modulus is past the limit: the labels of an extension have at most " +
                            std::to_string(limits::binary_modulus_bits) + " bits, and fewer for odd p"};
    };
    detail::check_modulus_size(base, 1);
    try {
        return detail::read_polynomial(modulus, base, {check}, {}).dense(check);
    } catch (const detail::LabelOutsideField& error) {
        throw DomainError{detail::cause_of(error) + "\nwrite the modulus in x, with " +
                          (base.degree() == 1 ? "its coefficients reduced modulo " + format_label(base.size())
                                              : "labels of the base as its coefficients")};
    }
}

Field named_field(std::string_view name, std::string_view as_typed, unsigned depth = 0);

/// The modulus in a name that has one. `depth` counts the extensions that this field is the base of.
std::optional<Polynomial> named_modulus(std::string_view name, unsigned depth) {
    if (const auto arguments = argument_text(name, "poly")) {
        const auto [p, modulus] = two_arguments(*arguments, "poly takes a prime and a modulus, as in poly(2, x^3+x+1)");
        return modulus_by_text(PrimeField{detail::evaluate_integer(p)}, modulus);
    }
    const auto arguments = argument_text(name, "extension");
    if (!arguments) return std::nullopt;
    detail::check_extension_depth(depth + 1);
    const auto [base, modulus] =
        two_arguments(*arguments, "extension takes a field and a modulus, as in extension(GF(4), x^3+2)");
    return modulus_by_text(named_field(base, base, depth + 1), modulus);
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

Field named_field(std::string_view name, std::string_view as_typed, unsigned depth) {
    if (name == "nim") return Tower{2};
    if (name == "ter") return Tower{3};
    if (name.starts_with("on") && name.size() > 2 && std::ranges::all_of(name.substr(2), detail::is_digit)) {
        return tower_in_base(parse_label(name.substr(2)));
    }
    if (const auto size = argument_text(name, "gf")) return field_of_size(size_in_name(*size));
    if (name == "aes") return PolynomialField::aes();
    if (name == "ghash") return PolynomialField::ghash();
    if (const std::optional<Polynomial> modulus = named_modulus(name, depth)) return ExtensionField{*modulus};
    if (const auto arguments = argument_text(name, "conway")) return conway_field(*arguments);
    if (const auto bits = argument_text(name, "fanpaar")) return fan_paar_field(detail::evaluate_integer(*bits));
    if (const auto degree = argument_text(name, "ordinals")) return OrdinalField{detail::evaluate_integer(*degree)};
    if (name == "ordinals") {
        throw DomainError{"ordinals has infinite labels, and this needs a field whose labels are integers\n"
                          "ordinals(n) is the GF(2^n) inside it" +
                          std::string{depth != 0 ? ""
                                                 : "; for all of it, use TransfiniteNimber, "
                                                   "Expression::evaluate_transfinite, or verify with its name"}};
    }
    throw ParseError{"unknown field " + detail::quote(as_typed) +
                         "\nfields are named like nim, ter, on5, GF(256), GF(3^5), poly(2, x^3+x+1), conway(2,8), aes, "
                         "ghash, fanpaar(128), extension(GF(4), x^3+2), ordinals and ordinals(6)",
                     0};
}

} // namespace

bool detail::names_ordinals(std::string_view name) {
    return canonical_spelling(name) == "ordinals";
}

Field parse_field(std::string_view name) {
    try {
        return named_field(canonical_spelling(name), name);
    } catch (Error& error) {
        // A place in the respelled name would mean nothing to the caller.
        error.set_place({0, name.size()});
        throw;
    }
}

// Past the limit only an inclusion is left, and only a field with a modulus is built on one that has.
void detail::check_named_embedding(std::string_view from, std::string_view to) {
    const auto degree_of = [](const Polynomial& f) {
        return f.field().degree() * static_cast<std::size_t>(std::max<std::ptrdiff_t>(f.degree(), 0));
    };
    std::optional<Polynomial> large;
    try {
        const std::optional<Polynomial> source = named_modulus(canonical_spelling(from), 0);
        const std::optional<Polynomial> target = named_modulus(canonical_spelling(to), 0);
        const auto may_be_included = [&] {
            if (source && degree_of(*source) == degree_of(*target)) return true;
            const StatePointer small = Access::parent(parse_field(from)).state;
            return small->degree() == 1 || Access::parent(target->field()).state->extends(*small);
        };
        if (!target) {
            large = source;
        } else if (!may_tabulate(target->field().characteristic(), degree_of(*target)) && !may_be_included()) {
            large = target;
        }
    } catch (const Error&) {
        return;
    }
    if (large) check_tabulated_degree(large->field().characteristic(), degree_of(*large));
}

} // namespace nimbers
