#include "algebra/polynomial/candidates.hpp"

#include <nimbers/algebra/elements.hpp>

#include "algebra/arrays.hpp"
#include "algebra/subfield/additive.hpp"

#include <numeric>

namespace nimbers::detail {

Candidates::Candidates(const Field& field, std::size_t degree, Wanted wanted)
    : field_{field}, degree_{degree}, wanted_{wanted}, coefficients_{FieldArray::zeros(field, degree + 1)},
      tail_{degree > 1 ? 1U : 0U} {
    coefficients_.set(degree, 1);
    coefficients_.set(1, 1);
}

void Candidates::advance() {
    for (std::size_t place = 0; place < degree_; ++place) {
        const Integer next = (coefficients_[place].label() + 1) % field_.size();
        coefficients_.set(place, next);
        tail_ = std::max(tail_, place);
        if (!next.is_zero()) return;
    }
    throw_no_field(*Access::parent(field_).state);
}

bool Candidates::skip(const Job& job) {
    if (degree_ > 1) {
        if (derivative(current()).is_zero()) return skip_places(1);
        if (skip_projective()) return true;
        if (field_.characteristic() == 2 ? skip_by_binary_parity(job) : skip_by_odd_parity(job)) return true;
    }
    return skip_subfield(0);
}

bool Candidates::skip_places(std::size_t count) {
    for (std::size_t place = 0; place < count; ++place) coefficients_.set(place, field_.size() - 1);
    return true;
}

// A polynomial over a subfield splits if its degree shares a factor with the index. The constant term of a primitive
// one is, but for its sign, a primitive element.
bool Candidates::skip_subfield(std::size_t place) {
    for (const FieldState* base = Access::parent(field_).state->base(); base != nullptr; base = base->base()) {
        const std::size_t index = field_.degree() / base->degree();
        const auto lies_there = [&](const Element& a) { return a.label() < base->size(); };
        if (index == 1 || !lies_there(coefficients_[place])) continue;
        const FieldArray tail = coefficients_.slice(place, tail_ + 1 - place);
        if ((wanted_ == Wanted::primitive && place == 0) ||
            (std::gcd(index, degree_) > 1 && std::all_of(tail.begin(), tail.end(), lies_there))) {
            coefficients_.set(place, base->size() - 1);
            return skip_places(place);
        }
    }
    return false;
}

// Skips while the constant term c has trace(weight * c) equal to `excluded`, which is a linear condition on its digits.
bool Candidates::skip_by_trace(const Element& weight, const Element& excluded, const Job& job) {
    if (trace(weight * coefficients_[0]) != excluded) return false;
    Integer run = 1;
    for (; run < field_.size() && trace(weight * field_.element(run)).is_zero(); run *= field_.characteristic()) {
        checkpoint(job, "passing reducible polynomials", 0);
    }
    const Integer label = coefficients_[0].label();
    coefficients_.set(0, label - label % run + run - 1);
    return true;
}

// For Q a power of p, the roots of x^(Q + 1) + a x + c are a projective line over GF(Q), on which Frobenius acts
// semilinearly. Unless Q is 8, only a linear map goes round that line in one cycle (Jones), so the field holds GF(Q).
bool Candidates::skip_projective() {
    const std::size_t k =
        tail_ == 1 && degree_ != 9 ? exact_logarithm(degree_ - 1, field_.characteristic()).value_or(0) : 0;
    return k > 1 && field_.degree() % k != 0 && skip_places(2);
}

// Swan's form of Stickelberger's theorem: lift f to characteristic 0, and write its discriminant as a square times
// 1 + 4 d. Then the number of its factors has the parity of n + trace(d), so an irreducible one has trace(d) = n + 1.
bool Candidates::skip_by_binary_parity(const Job& job) {
    const std::size_t n = degree_;
    const Element a1 = coefficients_[1];
    const Element a2 = coefficients_[2];
    const bool odd_field = field_.degree() % 2 == 1; // The trace of 1.
    if (n % 2 == 1) {
        // For x^n + a1 x + c above degree 3, d is 1 if n is 3 or 5 modulo 8, and otherwise 0.
        return tail_ == 1 && n > 3 && odd_field && (n % 8 == 3 || n % 8 == 5) && skip_places(2);
    }
    // For x^n + a x^k + c with k odd and n other than 2 k, d is 1 if n k is 4 or 6 modulo 8, and otherwise 0.
    const bool trinomial_passes = odd_field && n * tail_ % 8 >= 4;
    if (tail_ == 1 && n > 2) return !trinomial_passes && skip_places(2);
    if (tail_ == 3 && n != 6 && a1.is_zero() && a2.is_zero()) return !trinomial_passes && skip_places(1);
    if (tail_ > 2) return false;

    // The term a2 x^2 adds a2 c / a1^2 to the d for k = 1 if n is 2 modulo 4, a2^3 / a1^2 if n is 4, and otherwise 0.
    const Element constant = field_.from_integer(odd_field && n % 8 >= 4 ? 1 : 0);
    if (n % 4 == 2) return skip_by_trace(a2 / square(a1), constant, job);
    if (n > 4) return constant.is_zero() && skip_places(3);
    // In a subfield of even index every trace is 0.
    return trace(pow(a2, 3) / square(a1)) == constant && (skip_subfield(1) || skip_places(1));
}

// Stickelberger's theorem: the discriminant of an irreducible polynomial is a square exactly when n is odd. That of
// x^n + a x + c is (-1)^(n (n - 1) / 2) times a^n if p divides n, and times c^(n - 1) if p divides n - 1.
bool Candidates::skip_by_odd_parity(const Job& job) {
    // The same serves x^(2 n) + a x^2 + c, which splits if that trinomial does; but only the constants go by at once.
    const bool is_in_square = tail_ == 2 && degree_ % 2 == 0 && coefficients_[1].is_zero();
    if (tail_ != 1 && !is_in_square) return false;
    const std::size_t n = degree_ / tail_;
    const std::size_t for_every_a = is_in_square ? 1 : 2;
    const Word p = field_.characteristic();
    const Element a = coefficients_[tail_];
    if (n == p) {
        // With b^(p - 1) = -a, putting x = b y gives Artin and Schreier's y^p - y + c / b^p. With no b it has a root.
        const std::vector<Element> scales = roots(-a, p - 1, job);
        return scales.empty() ? skip_places(1) : skip_by_trace(inverse(frobenius(scales.front())), field_.zero(), job);
    }
    // For a higher power of p the roots are an affine space, and no affine map goes round it in one cycle.
    if (exact_logarithm(n, p)) return skip_places(for_every_a);
    const Element sign = field_.from_integer(n % 4 < 2 ? 1 : -1);
    const auto is_square = [&](const Element& b) { return try_sqrt(b, job).has_value(); };
    if (n % 2 == 0) return n % p == 0 && is_square(sign) && skip_places(for_every_a);
    if (n % p == 0) return !is_square(sign * a) && skip_places(1);
    return n % p == 1 && !is_square(sign) && skip_places(for_every_a);
}

} // namespace nimbers::detail
