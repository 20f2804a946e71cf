#include "models/fields/extension_field.hpp"

#include <nimbers/algebra/factoring.hpp>
#include <nimbers/core/errors.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/limits.hpp>

#include "algebra/polynomial/irreducible.hpp"
#include "algebra/polynomial/residue_ring.hpp"
#include "core/digit_radix.hpp"
#include "models/fields/conway.hpp"

#include <bit>

namespace nimbers {
namespace detail {
namespace {

/// The polynomial over GF(p) whose coefficients are the digits of a label.
Polynomial polynomial_with_label(Word p, const Integer& label) {
    return {PrimeField{p}, Radix{p}.digits(label)};
}

Polynomial aes_modulus() {
    return polynomial_with_label(2, 0x11b);
}

Polynomial ghash_modulus() {
    return polynomial_with_label(2, (Integer{1} << 128) + 0x87);
}

/// A polynomial for a message, with the middle of a long one left out.
std::string abbreviate_polynomial(const Polynomial& f) {
    constexpr std::size_t kept = 60;
    std::string text = to_string(f);
    return text.size() <= 3 * kept ? text : text.substr(0, kept) + " ... " + text.substr(text.size() - kept);
}

/// A field's usual name if it has one, however it was made.
std::string name_of_extension(const Polynomial& modulus) {
    const Field base = modulus.field();
    if (!base.as<PrimeField>()) return "extension(" + base.name() + ", " + to_string(modulus) + ")";
    if (modulus == aes_modulus()) return "aes";
    if (modulus == ghash_modulus()) return "ghash";
    const Word p = base.characteristic();
    const std::optional<Integer> conway = conway_modulus(Integer{p}, Integer{modulus.degree()});
    if (conway && polynomial_with_label(p, *conway) == modulus) {
        return "conway(" + std::to_string(p) + "," + std::to_string(modulus.degree()) + ")";
    }
    return "poly(" + std::to_string(p) + ", " + to_string(modulus) + ")";
}

void check_irreducible(const Polynomial& modulus, const Job& job) {
    if (test_irreducible(modulus, job)) return;
    throw DomainError{abbreviate_polynomial(modulus) + " is reducible over " + modulus.field().name() +
                      ": it has the factor " + abbreviate_polynomial(least_factor(modulus, job)) +
                      "\nonly an irreducible modulus gives a field"};
}

/// The one state with this monic modulus. Before it is made, prove() must throw unless the modulus is irreducible.
Parent unique_extension(const Polynomial& modulus, const std::function<void()>& prove) {
    // Never destroyed, for fields with static lifetime.
    static const auto* const living = new Cache<std::pair<std::uint64_t, std::vector<Word>>, ResidueRing>{0};
    return {living->get({state_of(modulus).id(), ArrayAccess::array(modulus).to_words()}, [&] {
        prove();
        return make_residue_ring(modulus, name_of_extension(modulus));
    })};
}

Parent extension_by(const Polynomial& f, const Job& job) {
    check_modulus_size(f.field(), f.degree());
    if (f.degree() < 1) {
        throw DomainError{"the modulus " + to_string(f) + " is a constant, so it gives no field" +
                          "\na modulus has degree at least 1, like x^2 + x + 1"};
    }
    const Polynomial modulus = monic(f);
    return unique_extension(modulus, [&] { check_irreducible(modulus, job); });
}

/// A modulus over the prime field that holds its coefficients.
Polynomial over_prime_field(const Polynomial& f) {
    const PrimeField prime{f.field().characteristic()};
    if (f.field() == prime) return f;
    for (const Element& coefficient : ArrayAccess::array(f)) {
        if (prime.contains(coefficient)) continue;
        throw DomainError{"the coefficients of a modulus must lie in " + prime.name() + ", and " +
                          abbreviate(coefficient.label()) + " does not\nan ExtensionField may have any finite base"};
    }
    return f.over(prime);
}

const ResidueRing& ring_of(const ExtensionField& field) noexcept {
    return *as_residue_ring(*Access::parent(field).state);
}

/// How many extensions lie on one another to make a field.
unsigned extensions_in(const FieldState& field) noexcept {
    return as_residue_ring(field) != nullptr ? 1 + extensions_in(*field.base()) : 0;
}

} // namespace

bool labels_fit(Word p, const Integer& degree, std::size_t bits) {
    return degree <= bits && bit_length(integer_power(p, low_word(degree)) - 1) <= bits;
}

void check_modulus_size(const Field& base, const Integer& degree) {
    if (!base.is_finite()) {
        throw DomainError{
            base.name() + " cannot be the base of an extension: it is a whole tower, and so has no size " +
            "for the digits of a label\nchoose one of its levels, such as " + base.as<Tower>()->level(1).name()};
    }
    const Word p = base.characteristic();
    const std::size_t most = p == 2 ? limits::binary_modulus_bits : limits::odd_modulus_bits;
    if (!labels_fit(p, degree * base.degree(), most) && degree > 0) {
        throw LimitExceeded{"a modulus of degree " + abbreviate(degree) + " over " + base.name() +
                            " is past the limit: the labels of an extension in base " + std::to_string(p) +
                            " have at most " + std::to_string(most) + " bits"};
    }
    check_extension_depth(extensions_in(*Access::parent(base).state) + 1);
}

void check_extension_depth(unsigned depth) {
    if (depth <= limits::extension_depth) return;
    throw LimitExceeded{"one more extension is past the limit: at most " + std::to_string(limits::extension_depth) +
                        " may lie on one another"};
}

Field standard_field(Word p, std::size_t degree, const Job& job) {
    if (std::has_single_bit(degree)) return Tower{p}.level(std::countr_zero(degree));
    check_modulus_size(PrimeField{p}, degree);
    if (const std::size_t most = p == 2 ? limits::binary_search_degree : limits::odd_search_degree; degree > most) {
        const std::string prime = std::to_string(p);
        throw LimitExceeded{"GF(" + prime + "^" + std::to_string(degree) +
                            ") is past the limit: a modulus is searched " + "for up to degree " + std::to_string(most) +
                            "\nif you know one, write poly(" + prime + ", MODULUS)"};
    }
    constexpr std::size_t remembered_moduli = 256;
    static const auto* const moduli = new Cache<std::pair<Word, std::size_t>, Polynomial>{remembered_moduli};
    const auto search = [&] {
        return std::make_shared<Polynomial>(irreducible_polynomial(PrimeField{p}, degree, job));
    };
    return Access::field(unique_extension(*moduli->get({p, degree}, search), [] {})); // The search has proved it.
}

} // namespace detail

ExtensionField::ExtensionField(const Polynomial& modulus, const Job& job) : Field{detail::extension_by(modulus, job)} {}

Field ExtensionField::base() const {
    return detail::ring_of(*this).modulus().field();
}

Polynomial ExtensionField::modulus() const {
    return detail::ring_of(*this).modulus();
}

Element ExtensionField::generator() const {
    return detail::unpack(detail::Access::parent(*this), detail::ring_of(*this).x().data());
}

bool ExtensionField::describes(const detail::Parent& parent) noexcept {
    return detail::as_residue_ring(*parent.state) != nullptr;
}

PolynomialField::PolynomialField(const Polynomial& modulus, const Job& job)
    : ExtensionField{detail::over_prime_field(modulus), job} {}

PolynomialField PolynomialField::aes() {
    return PolynomialField{detail::aes_modulus()};
}

PolynomialField PolynomialField::ghash() {
    return PolynomialField{detail::ghash_modulus()};
}

PolynomialField PolynomialField::conway(const detail::IntegerArgument& p, const detail::IntegerArgument& degree) {
    const detail::Word prime = PrimeField{p}.characteristic();
    if (*degree < 1) throw DomainError{"no field has degree " + detail::abbreviate(*degree) + ": degrees start at 1"};
    if (const std::optional<Integer> modulus = detail::conway_modulus(*p, *degree)) {
        return PolynomialField{detail::polynomial_with_label(prime, *modulus)};
    }
    throw DomainError{"the Conway polynomial of degree " + detail::abbreviate(*degree) + " over GF(" +
                      std::to_string(prime) + ") is not in the table\nit has every degree up to " +
                      detail::describe_conway_table() + "\ngive any other modulus as poly(" + std::to_string(prime) +
                      ", MODULUS)"};
}

bool PolynomialField::describes(const detail::Parent& parent) noexcept {
    return detail::as_residue_ring(*parent.state) != nullptr && parent.state->depth() == 1;
}

} // namespace nimbers
