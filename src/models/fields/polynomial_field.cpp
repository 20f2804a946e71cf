#include <nimbers/models/polynomial_field.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/models/limits.hpp>

#include "core/digit_radix.hpp"
#include "field/access.hpp"
#include "field/registry.hpp"
#include "models/fields/conway.hpp"
#include "models/fields/residues.hpp"

namespace nimbers {
namespace detail {
namespace {

Integer aes_modulus() {
    return Integer{0x11b};
}

Integer ghash_modulus() {
    return (Integer{1} << 128) + 0x87;
}

/// A polynomial for a message, with the middle of a long one left out.
std::string abbreviate_polynomial(Word p, const Integer& label) {
    constexpr std::size_t kept = 60;
    std::string text = to_string(polynomial_with_label(p, label));
    if (text.size() <= 3 * kept) return text;
    return text.substr(0, text.find(" + ", kept)) + " + ..." + text.substr(text.rfind(" + ", text.size() - kept));
}

ResiduePointer make_residue_field(Word p, const Integer& modulus, const Job& job) {
    ResiduePointer ring = make_residues(p, modulus);
    if (const std::optional<Integer> factor = find_modulus_factor(*ring, job)) {
        throw DomainError{abbreviate_polynomial(p, modulus) + " is reducible over GF(" + std::to_string(p) +
                          "): it has the factor " + abbreviate_polynomial(p, *factor) +
                          "\nonly an irreducible modulus gives a field"};
    }
    return ring;
}

Parent residue_field(Word p, const Integer& modulus, const Job& job = {}) {
    // Never destroyed, for fields with static lifetime.
    static auto* const living = new Registry<std::pair<Word, Integer>, ResidueState>;
    return {living->get({p, modulus}, [&] { return make_residue_field(p, modulus, job); })};
}

std::size_t most_modulus_bits(Word p) noexcept {
    return p == 2 ? limits::binary_modulus_bits : limits::odd_modulus_bits;
}

/// The label of the monic multiple of a modulus that a user gave.
Integer checked_modulus(const Polynomial& f) {
    if (f.degree() < 1) {
        throw DomainError{"the modulus " + to_string(f) + " is a constant, so it gives no field" +
                          "\na modulus has degree at least 1, like x^2 + x + 1"};
    }
    const Word p = f.field().characteristic();
    const auto degree = static_cast<std::size_t>(f.degree());
    if (!is_modulus_within_limit(p, degree)) {
        throw LimitExceeded{"a modulus of degree " + std::to_string(degree) +
                            " is past the limit: the labels of a polynomial field in base " + std::to_string(p) +
                            " have at most " + std::to_string(most_modulus_bits(p)) + " bits"};
    }
    for (const Element& coefficient : f.coefficients()) {
        if (coefficient.label() < p) continue;
        throw DomainError{"the coefficients of a modulus must lie in GF(" + std::to_string(p) + "), and " +
                          abbreviate(coefficient.label()) + " does not"};
    }
    return label_of_polynomial(monic(f));
}

} // namespace

bool is_modulus_within_limit(Word p, std::size_t degree) {
    return degree <= most_modulus_bits(p) && bit_length(integer_power(p, degree) - 1) <= most_modulus_bits(p);
}

Polynomial polynomial_with_label(Word p, const Integer& label) {
    return {PrimeField{p}, Radix{p}.digits(label)};
}

Integer label_of_polynomial(const Polynomial& f) {
    std::vector<std::uint32_t> digits;
    for (const Element& a : f.coefficients()) digits.push_back(static_cast<std::uint32_t>(low_word(a.label())));
    return Radix{f.field().characteristic()}.from_digits(digits);
}

Word ResidueState::generator() const noexcept {
    const Word p = characteristic();
    return degree() > 1 ? p : (p - residue(modulus_, p)) % p;
}

std::string ResidueState::name() const {
    if (characteristic() == 2 && modulus_ == aes_modulus()) return "aes";
    if (characteristic() == 2 && modulus_ == ghash_modulus()) return "ghash";
    const std::string p = std::to_string(characteristic());
    if (conway_modulus(Integer{characteristic()}, Integer{degree()}) == modulus_) {
        return "conway(" + p + "," + std::to_string(degree()) + ")";
    }
    return "poly(" + p + ", " + to_string(polynomial_with_label(characteristic(), modulus_)) + ")";
}

} // namespace detail

PolynomialField::PolynomialField(const Polynomial& modulus, const Job& job)
    : Field{detail::residue_field(modulus.field().characteristic(), detail::checked_modulus(modulus), job)} {}

PolynomialField PolynomialField::aes() {
    return PolynomialField{detail::residue_field(2, detail::aes_modulus())};
}

PolynomialField PolynomialField::ghash() {
    return PolynomialField{detail::residue_field(2, detail::ghash_modulus())};
}

PolynomialField PolynomialField::conway(const detail::IntegerArgument& p, const detail::IntegerArgument& degree) {
    const detail::Word prime = PrimeField{p}.characteristic();
    if (*degree < 1) throw DomainError{"no field has degree " + detail::abbreviate(*degree) + ": degrees start at 1"};
    if (const std::optional<Integer> modulus = detail::conway_modulus(*p, *degree)) {
        return PolynomialField{detail::residue_field(prime, *modulus)};
    }
    throw DomainError{"the Conway polynomial of degree " + detail::abbreviate(*degree) + " over GF(" +
                      std::to_string(prime) + ") is not in the table\nit has every degree up to " +
                      detail::describe_conway_table() + "\ngive any other modulus as poly(" + std::to_string(prime) +
                      ", MODULUS)"};
}

Polynomial PolynomialField::modulus() const {
    return detail::polynomial_with_label(characteristic(),
                                         detail::as_residues(*detail::Access::parent(*this).state)->modulus());
}

Element PolynomialField::generator() const {
    return element(detail::as_residues(*detail::Access::parent(*this).state)->generator());
}

bool PolynomialField::describes(const detail::Parent& parent) noexcept {
    return detail::as_residues(*parent.state) != nullptr;
}

} // namespace nimbers
