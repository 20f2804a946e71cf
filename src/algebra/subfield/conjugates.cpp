// An element's degree, conjugates and minimal polynomial.

#include <nimbers/algebra/elements.hpp>

#include "algebra/group/integer_factors.hpp"
#include "algebra/polynomial/product.hpp"

namespace nimbers {
namespace {

/// Whether a field is reached from GF(p) by quadratic extensions alone, as a level of a tower is.
bool is_quadratic_tower(const detail::FieldState& field) noexcept {
    const detail::FieldState* const base = field.base();
    return base == nullptr || (field.degree() <= 2 * base->degree() && is_quadratic_tower(*base));
}

/// For an element that generates such a field. Each round multiplies by the conjugate polynomial, which doubles the
/// degree and brings the coefficients down to the base.
detail::Packed minimal_by_norms(const Element& a, const Job& job) {
    detail::Packed f = detail::packed_of(Polynomial::x(a.field()) - a);
    const unsigned rounds = f.state()->depth();
    for (unsigned done = 0; done < rounds; ++done) {
        detail::checkpoint(job, "a minimal polynomial", done, rounds);
        const detail::FieldState& field = *f.state();
        if (field.degree() > field.base()->degree()) {
            detail::Packed conjugate{f.state(), f.size()};
            for (std::size_t i = 0; i < f.size(); ++i) field.conjugate(conjugate.at(i), f.at(i));
            f = detail::convolve(f, conjugate);
        }
        std::optional<detail::Packed> lower = detail::lowered(f);
        if (!lower) detail::throw_no_field(field);
        f = *std::move(lower);
    }
    return f;
}

/// The monic polynomial of least degree that annihilates a sequence, by the method of Berlekamp and Massey.
/// The sequence is given last term first, and is at least twice as long as that degree.
detail::Packed shortest_recurrence(const detail::Packed& reversed) {
    const detail::FieldState& field = *reversed.state();
    const std::size_t count = reversed.size();
    detail::Packed current{reversed.state(), count + 2};
    field.set_one(current.at(0));
    detail::Packed previous = detail::slice(current, 0, 1);
    Element previous_error = previous.get(0);
    Element error = previous_error;
    std::size_t length = 0;
    for (std::size_t n = 0, gap = 1; n < count; ++n, ++gap) {
        field.dot(detail::Access::data(error), current.at(0), reversed.at(count - 1 - n), length + 1);
        if (error.is_zero()) continue;
        std::optional<detail::Packed> before;
        if (2 * length <= n) before = detail::slice(current, 0, length + 1);
        field.add_scaled(current.at(gap), detail::Access::data(-error / previous_error), previous.at(0),
                         previous.size());
        if (!before) continue;
        previous = *std::move(before);
        previous_error = error;
        length = n + 1 - length;
        gap = 0;
    }
    detail::Packed f{reversed.state(), length + 1};
    detail::reverse_elements(field, f.at(0), current.at(0), f.size());
    return f;
}

/// The lowest digits of the powers of `a` are not all zero, so only its minimal polynomial annihilates them.
detail::Packed minimal_by_recurrence(const Element& a, std::size_t degree, const Field& prime_field, const Job& job) {
    const detail::Word step_work = detail::state_of(a).product_cost();
    detail::WorkMeter meter{job, "a minimal polynomial", 2 * degree * step_work};
    detail::Packed digits{detail::Access::parent(prime_field).state, 2 * degree};
    Element power = a.field().one();
    for (std::size_t i = digits.size(); i-- > 0; power *= a) {
        meter.add(step_work);
        digits.set(i, prime_field.from_integer(power.label()));
    }
    return shortest_recurrence(digits);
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
    const std::size_t count = degree(a);
    if (count > limits::minimal_polynomial_degree) {
        throw LimitExceeded{"degree " + std::to_string(count) + " is past the limit of " +
                            std::to_string(limits::minimal_polynomial_degree) + " for a minimal polynomial"};
    }
    const PrimeField prime_field{detail::state_of(a).characteristic()};
    const Element lowest = detail::in_smallest_level(a);
    return detail::ArrayAccess::polynomial(is_quadratic_tower(detail::state_of(lowest))
                                               ? minimal_by_norms(lowest, job)
                                               : minimal_by_recurrence(lowest, count, prime_field, job));
}

} // namespace nimbers
