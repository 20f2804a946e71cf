#include <nimbers/ordinals/ordinal.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "core/power.hpp"
#include "core/text.hpp"
#include "ordinals/terms.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <sstream>

namespace nimbers {
namespace {

std::size_t bytes_of_term(const Ordinal::Term& term) noexcept {
    return sizeof term + detail::limbs(term.coefficient).size_bytes() + detail::bytes_of(term.exponent);
}

void check_ordinal_size(const Integer& terms, const Integer& bytes) {
    if (terms > limits::ordinal_terms) {
        throw LimitExceeded{"this ordinal is too long: a normal form is limited to 2^20 terms"};
    }
    if (bytes > limits::array_bytes) {
        throw LimitExceeded{"this ordinal is too long: a normal form is limited to " +
                            std::to_string(limits::array_bytes >> 20) + " MiB"};
    }
}

void check_coefficient_bits(double bits) {
    if (bits <= static_cast<double>(limits::label_bits)) return;
    throw LimitExceeded{"this ordinal is too large: a coefficient is limited to 2^24 bits"};
}

Ordinal omega_to(Ordinal exponent, Integer coefficient = 1) {
    std::vector<Ordinal::Term> terms;
    terms.push_back({std::move(exponent), std::move(coefficient)});
    return Ordinal{std::move(terms)};
}

/// The b in a = w * b + m. As w * w^e = w^(1 + e), only the finite exponents drop.
Ordinal quotient_by_omega(const Ordinal& a) {
    Ordinal quotient;
    for (const auto& [exponent, coefficient] : a.terms()) {
        if (exponent.is_zero()) break;
        quotient += omega_to(exponent.is_finite() ? Ordinal{exponent.value() - 1} : exponent, coefficient);
    }
    return quotient;
}

/// a^m, for a > 1 and a positive m.
Ordinal finite_power(const Ordinal& a, const Integer& m) {
    if (a.is_finite()) {
        Integer n = a.value();
        check_coefficient_bits(
            detail::fits_word(m) ? detail::binary_logarithm(n) * static_cast<double>(detail::low_word(m)) : HUGE_VAL);
        mpz_pow_ui(detail::mpz(n), detail::mpz(n), detail::low_word(m));
        return n;
    }
    // To a limit ordinal, a factor on its left is only its leading power of w.
    if (detail::finite_part(a).is_zero()) return omega_to(a.terms().front().exponent * (m - 1)) * a;
    // Otherwise each factor brings its infinite terms.
    check_ordinal_size(m * (a.terms().size() - 1) + 1, m * (detail::bytes_of(a) - bytes_of_term(a.terms().back())));
    return detail::positive_power(
        a, detail::limbs(m), [](Ordinal& x, const Ordinal& y) { x *= y; }, [](Ordinal& x) { x = x * x; });
}

using CoefficientWriter = std::function<void(std::string&, const Integer&)>;

CoefficientWriter writer_in(Notation notation) {
    return [notation](std::string& out, const Integer& n) { detail::append_label(out, n, notation); };
}

void append_normal_form(std::string& out, const Ordinal& a, const CoefficientWriter& append_coefficient) {
    if (a.is_zero()) return append_coefficient(out, 0);
    for (const Ordinal::Term& term : a.terms()) {
        if (&term != a.terms().data()) out += '+';
        if (term.exponent.is_zero()) return append_coefficient(out, term.coefficient);
        out += 'w';
        if (term.exponent != 1) {
            const bool is_bare = term.exponent.is_finite() || term.exponent == Ordinal::omega();
            out += is_bare ? "^" : "^(";
            append_normal_form(out, term.exponent, writer_in(Notation::decimal));
            if (!is_bare) out += ')';
        }
        if (term.coefficient != 1) append_coefficient(out += '*', term.coefficient);
    }
}

} // namespace

Ordinal::Ordinal() noexcept = default;

Ordinal::Ordinal(std::vector<Term> terms) {
    terms_.reserve(std::min(terms.size(), limits::ordinal_terms));
    for (Term& term : terms) append(std::move(term));
}

Ordinal Ordinal::finite(Integer natural) {
    Ordinal a;
    a.append({{}, std::move(natural)});
    return a;
}

Ordinal Ordinal::omega() {
    return omega_to(1);
}

/// Adds one term on the right, where it absorbs those of lower exponent. Every term of every ordinal comes through
/// here.
void Ordinal::append(Term term) {
    detail::check_label(term.coefficient);
    if (term.coefficient.is_zero()) return;
    if (!term.exponent.is_zero() && !term.exponent.terms_.front().exponent.is_finite()) {
        throw DomainError{"this ordinal is w^w^w or more\nthe nimbers below w^w^w are the algebraic closure of GF(2), "
                          "and no others are covered"};
    }
    std::size_t kept = terms_.size();
    std::size_t bytes = detail::bytes_of(*this);
    for (; kept != 0; --kept) {
        const Term& last = terms_[kept - 1];
        const auto order = last.exponent <=> term.exponent;
        if (std::is_gt(order)) break;
        if (std::is_eq(order)) detail::check_label(term.coefficient += last.coefficient);
        bytes -= bytes_of_term(last);
    }
    bytes += bytes_of_term(term);
    if (kept >= limits::ordinal_terms || bytes > limits::array_bytes) check_ordinal_size(kept + 1, bytes);
    terms_.resize(kept);
    terms_.push_back(std::move(term));
    bytes_ = bytes;
}

bool Ordinal::is_zero() const noexcept {
    return terms_.empty();
}

bool Ordinal::is_finite() const noexcept {
    return is_zero() || terms_.front().exponent.is_zero();
}

Integer Ordinal::value() const {
    if (!is_finite()) throw DomainError{detail::abbreviate_ordinal(*this) + " is infinite, so it is no integer"};
    return detail::finite_part(*this);
}

Ordinal& Ordinal::operator+=(const Ordinal& other) {
    if (&other == this) return *this *= 2;
    for (const Term& term : other.terms_) append(term);
    return *this;
}

Ordinal operator+(Ordinal a, const Ordinal& b) {
    a += b;
    return a;
}

Ordinal operator*(const Ordinal& a, const Ordinal& b) {
    if (a.is_zero() || b.is_zero()) return {};
    const Ordinal::Term& leading = a.terms_.front();
    const Integer m = detail::finite_part(b);
    const std::size_t infinite_terms = b.terms_.size() - (m.is_zero() ? 0 : 1);
    check_ordinal_size(infinite_terms + (m.is_zero() ? 0 : a.terms_.size()),
                       Integer{infinite_terms} * detail::bytes_of(leading.exponent));

    Ordinal product;
    for (std::size_t i = 0; i < infinite_terms; ++i) {
        product.append({leading.exponent + b.terms_[i].exponent, b.terms_[i].coefficient});
    }
    if (m.is_zero()) return product;
    product.append({leading.exponent, leading.coefficient * m});
    for (std::size_t i = 1; i < a.terms_.size(); ++i) product.append(a.terms_[i]);
    return product;
}

std::strong_ordering operator<=>(const Ordinal& a, const Ordinal& b) noexcept {
    for (std::size_t i = 0; i < std::min(a.terms_.size(), b.terms_.size()); ++i) {
        if (const auto order = a.terms_[i].exponent <=> b.terms_[i].exponent; std::is_neq(order)) return order;
        const int sign = mpz_cmp(detail::mpz(a.terms_[i].coefficient), detail::mpz(b.terms_[i].coefficient));
        if (sign != 0) return sign <=> 0;
    }
    return a.terms_.size() <=> b.terms_.size();
}

std::ostream& operator<<(std::ostream& stream, const Ordinal& a) {
    std::string text;
    std::ostringstream digits;
    digits.flags(stream.flags());
    append_normal_form(text, a, [&](std::string& out, const Integer& n) {
        digits.str({});
        detail::write_label(digits, n);
        out += digits.str();
    });
    return stream << text;
}

namespace detail {

std::size_t bytes_of(const Ordinal& a) noexcept {
    return a.terms_.empty() ? 0 : a.bytes_;
}

Ordinal ordinal_power(const Ordinal& base, const Ordinal& exponent) {
    if (exponent.is_zero()) return 1;
    if (base <= 1) return base;
    // With exponent = w * b + m: n^w = w for a finite n, and (w^e * c + ...)^w = w^(e * w).
    const Ordinal b = quotient_by_omega(exponent);
    const Ordinal power = omega_to(base.is_finite() ? b : base.terms().front().exponent * Ordinal::omega() * b);
    const Integer m = finite_part(exponent);
    return m.is_zero() ? power : power * finite_power(base, m);
}

std::string bracketed(const Ordinal& a, Notation notation) {
    std::string text = a.is_finite() ? "" : "[";
    append_normal_form(text, a, writer_in(notation));
    if (!a.is_finite()) text += ']';
    return text;
}

std::string abbreviate_ordinal(const Ordinal& a) {
    constexpr std::size_t few_bytes = 4096;
    constexpr std::size_t few_characters = 80;
    if (a.is_finite()) return abbreviate(finite_part(a));
    if (bytes_of(a) <= few_bytes) {
        if (std::string text = bracketed(a); text.size() <= few_characters) return text;
    }
    return "an ordinal of " + counted(a.terms().size(), "term");
}

} // namespace detail
} // namespace nimbers

std::size_t std::hash<nimbers::Ordinal>::operator()(const nimbers::Ordinal& a) const noexcept {
    nimbers::detail::Word state = 0;
    for (const auto& [exponent, coefficient] : a.terms()) {
        const nimbers::detail::Word words[] = {state, (*this)(exponent),
                                               nimbers::detail::hash_limbs(nimbers::detail::limbs(coefficient))};
        state = nimbers::detail::hash_limbs(words);
    }
    return state;
}
