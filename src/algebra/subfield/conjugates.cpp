// An element's degree, conjugates and minimal polynomial.

#include <nimbers/algebra/elements.hpp>
#include <nimbers/algebra/vector_space.hpp>

#include "algebra/group/integer_factors.hpp"
#include "algebra/polynomial/product.hpp"
#include "algebra/subfield/scalars.hpp"
#include "core/power.hpp"

#include <numeric>

namespace nimbers {
namespace {

/// Whether a field is reached from GF(p) by quadratic extensions alone, as a level of a tower is.
bool is_quadratic_tower(const detail::FieldState& field) noexcept {
    const detail::FieldState* const base = field.base();
    return base == nullptr || (field.degree() <= 2 * base->degree() && is_quadratic_tower(*base));
}

/// The polynomial whose coefficients are those of f to the power p^steps.
detail::Packed conjugate_polynomial(const detail::Packed& f, std::size_t steps) {
    const detail::FieldState& field = *f.state();
    detail::Packed conjugate{f.state(), f.size()};
    if (field.base() != nullptr && field.base()->degree() == steps) {
        for (std::size_t i = 0; i < f.size(); ++i) field.conjugate(conjugate.at(i), f.at(i));
    } else {
        field.frobenius(conjugate.at(0), f.at(0), steps % field.degree(), f.size());
    }
    return conjugate;
}

/// For `a` of degree `from`, over the subfield of a degree `to` that divides it. Each round takes the norm of the
/// polynomial down to a maximal subfield, so its coefficients shrink as its degree grows wherever that is a base.
detail::Packed minimal_by_norms(const Element& a, std::size_t from, std::size_t to, const Job& job) {
    detail::Packed f = detail::packed_of(Polynomial::x(a.field()) - a);
    for (std::size_t left = from; left > to;) {
        detail::checkpoint(job, "a minimal polynomial", f.size() - 1, from / to);
        const std::size_t index = detail::small_prime_factors(left / to).front();
        left /= index;
        detail::Packed norm = f;
        detail::count_by_doubling(
            index, [&](std::size_t taken) { norm = detail::convolve(norm, conjugate_polynomial(norm, taken * left)); },
            [&](std::size_t taken) { norm = detail::convolve(norm, conjugate_polynomial(f, taken * left)); });
        f = detail::in_smallest_level(std::move(norm));
    }
    return f;
}

/// The lowest digits of the powers of `a` are not all zero, so only its minimal polynomial annihilates them.
Polynomial minimal_by_recurrence(const Element& a, std::size_t degree, const Job& job) {
    const PrimeField prime_field{a.field().characteristic()};
    const detail::Word step_work = detail::state_of(a).product_cost();
    detail::WorkMeter meter{job, "a minimal polynomial", 2 * degree * step_work};
    FieldArray digits = FieldArray::zeros(prime_field, 2 * degree);
    Element power = a.field().one();
    for (std::size_t i = 0; i < digits.size(); ++i, power *= a) {
        meter.add(step_work);
        digits.set(i, prime_field.from_integer(power.label()));
    }
    return berlekamp_massey(digits, job);
}

} // namespace

std::size_t degree(const Element& a) {
    const Element lowest = detail::in_smallest_level(a);
    const detail::FieldState& field = detail::state_of(lowest);
    // It is not in the base, nor then in any subfield of that.
    const auto lies_in = [&](std::size_t d) {
        return field.base()->degree() % d != 0 && frobenius(lowest, d) == lowest;
    };
    std::size_t degree = field.degree();
    for (const detail::Word prime : detail::small_prime_factors(degree)) {
        while (degree % prime == 0 && lies_in(degree / prime)) degree /= prime;
    }
    return degree;
}

std::vector<Element> conjugates(const Element& a, const Job& job) {
    const std::size_t count = degree(a);
    detail::check_array_size(detail::state_of(a), count);
    detail::WorkMeter meter{job, "listing conjugates"};
    std::vector<Element> all{a};
    all.reserve(count);
    while (all.size() < count) {
        meter.add(detail::state_of(a).product_cost());
        all.push_back(frobenius(all.back()));
    }
    return all;
}

Polynomial minimal_polynomial(const Element& a, const Job& job) {
    return minimal_polynomial(a, 1, job);
}

Polynomial minimal_polynomial(const Element& a, const detail::SubfieldArgument& subfield, const Job& job) {
    const std::size_t subfield_degree = subfield.degree_in(a.field());
    const std::size_t from = degree(a);
    const std::size_t to = std::gcd(from, subfield_degree);
    if (from / to > limits::minimal_polynomial_degree) {
        throw LimitExceeded{"degree " + std::to_string(from / to) + " is past the limit of " +
                            std::to_string(limits::minimal_polynomial_degree) + " for a minimal polynomial"};
    }
    const Element lowest = detail::in_smallest_level(a);
    const Polynomial f = to == 1 && !is_quadratic_tower(detail::state_of(lowest))
                             ? minimal_by_recurrence(lowest, from, job)
                             : detail::ArrayAccess::polynomial(minimal_by_norms(lowest, from, to, job));
    return f.over(detail::field_of_scalars(a.field(), subfield_degree));
}

} // namespace nimbers
