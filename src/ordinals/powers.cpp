// Powers, Frobenius and degree. Each treats a part lower * y^r of a sparse value by the rule y^q = alpha(p), so that it
// works no higher than the places below p, and falls back on a box only for what is left.

#include <nimbers/algebra/elements.hpp>

#include "algebra/work.hpp"
#include "core/power.hpp"
#include "ordinals/box.hpp"
#include "ordinals/forms.hpp"
#include "ordinals/kappa.hpp"
#include "ordinals/terms.hpp"

namespace nimbers {
namespace detail {
namespace {

/// alpha(p)^exponent. The power 0 does not need alpha.
TransfiniteNimber alpha_power(Word p, const Integer& exponent, const Job& job = {}) {
    if (exponent.is_zero()) return TransfiniteNimber{1};
    return pow(TransfiniteNimber{alpha_of(Integer{p}, job).value.ordinal()}, exponent, job);
}

/// carried * y^left.
struct ReducedPower {
    TransfiniteNimber carried;
    Integer left;
};

/// y^exponent, for any integer.
ReducedPower reduce_power(const KappaPower& y, const Integer& exponent, const Job& job = {}) {
    Integer carries, left;
    mpz_fdiv_qr(mpz(carries), mpz(left), mpz(exponent), mpz(y.q));
    return {alpha_power(y.p, carries, job), left};
}

/// 2^exponent modulo an odd number, for any integer.
Integer power_of_two_modulo(const Integer& exponent, const Integer& modulus) {
    check_work(bit_length(exponent) * karatsuba_cost(bit_length(modulus)), "a Frobenius power");
    Integer power = 2;
    mpz_powm(mpz(power), mpz(power), mpz(exponent), mpz(modulus));
    return power;
}

/// (y^r)^(2^steps).
ReducedPower conjugate_of(const KappaPower& y, Integer steps) {
    constexpr unsigned short_steps = 1 << 16; // 2 to such a power is quickly written out.
    if (abs(steps) > short_steps) {
        // If alpha has degree d, then y has degree q * d, and its order divides q * (2^d - 1).
        const Integer d = alpha_of(Integer{y.p}).degree, period = y.q * d;
        steps %= period;
        if (2 * abs(steps) > period) steps -= steps.sign() * period;
        if (abs(steps) > short_steps) {
            return reduce_power(y, y.r * power_of_two_modulo(steps, y.q * ((Integer{1} << closure(d)) - 1)));
        }
    }
    if (steps >= 0) return reduce_power(y, y.r << low_word(steps));
    // Backwards: y^r is the image of y^left, times a power of alpha.
    const Integer left = y.r * power_of_two_modulo(steps, y.q) % y.q;
    return {frobenius(alpha_power(y.p, (y.r - (left << low_word(steps))) / y.q), steps), left};
}

std::size_t checked_degree(const Integer& degree) {
    if (fits_word(degree)) return low_word(degree);
    throw LimitExceeded{"the degree of this nimber is a multiple of " + abbreviate(degree) +
                        ", past the limit of 2^64 for a degree"};
}

} // namespace
} // namespace detail

using detail::TransfiniteAccess;

template <class>
TransfiniteNimber pow(const TransfiniteNimber& a, const detail::IntegerArgument& exponent, const Job& job) {
    constexpr unsigned short_exponent = 1 << 12; // Past it, an odd power of a sum seldom has few terms.
    const Integer& n = *exponent;
    if (TransfiniteAccess::dense(a) == nullptr) {
        const auto label = TransfiniteAccess::terms(a);
        if (label->is_finite()) return pow(Nimber{label->value()}, n);
        if (n.is_zero()) return TransfiniteNimber{1};
        if (detail::is_one_part(*label)) {
            const auto [y, lower] = std::move(detail::parts_of(*label).front());
            const auto [carried, left] = detail::reduce_power(y, y.r * n, job);
            std::vector<Ordinal::Term> terms;
            y.append(terms, left, (pow(TransfiniteNimber{lower}, n, job) * carried).label());
            return TransfiniteNimber{Ordinal{std::move(terms)}};
        }
        if (n > 0 && (n >> lsb(n)) < short_exponent) {
            if (const std::size_t twos = lsb(n); twos != 0) return frobenius(pow(a, n >> twos, job), twos);
            // The products move to a box when their terms have become many.
            const auto multiply = [](TransfiniteNimber& x, const TransfiniteNimber& y) { x *= y; };
            return detail::positive_power(a, detail::limbs(n), multiply, [&](TransfiniteNimber& x) {
                detail::checkpoint(job, "raising to a power", 0);
                x = square(x);
            });
        }
    }
    return TransfiniteAccess::from_box(pow(detail::in_some_box(a, job), n, job));
}

template <class>
TransfiniteNimber frobenius(const TransfiniteNimber& a, const detail::IntegerArgument& steps) {
    if (const Element* const dense = TransfiniteAccess::dense(a)) {
        return TransfiniteAccess::from_box(*steps == -1 ? sqrt(*dense) : frobenius(*dense, *steps));
    }
    const auto label = TransfiniteAccess::terms(a);
    if (!label->is_finite() && !detail::is_one_part(*label)) {
        // Each step may cost each term a carry.
        const std::size_t work =
            detail::low_word(std::min(abs(*steps), Integer{limits::label_bits})) * label->terms().size();
        detail::StatePointer box = detail::remembered_box(work, a);
        if (!box) box = detail::quicker_box(work, {label.get()});
        if (box) return frobenius(TransfiniteAccess::from_box(detail::in_box(a, box).value()), *steps);
    }
    std::vector<Ordinal::Term> terms;
    for (const auto& [y, lower] : detail::parts_of(*label)) {
        const auto [carried, left] = detail::conjugate_of(y, *steps);
        y.append(terms, left, (frobenius(TransfiniteNimber{lower}, *steps) * carried).label());
    }
    terms.push_back({{}, frobenius(Nimber{detail::finite_part(*label)}, *steps).label()});
    return TransfiniteNimber{detail::nim_sum(std::move(terms))};
}

template <class>
TransfiniteNimber inverse(const TransfiniteNimber& a) {
    if (a.is_zero()) throw DivisionByZero{};
    const Element* const dense = TransfiniteAccess::dense(a);
    return dense != nullptr ? TransfiniteAccess::from_box(inverse(*dense)) : pow(a, -1);
}

template <class>
TransfiniteNimber square(const TransfiniteNimber& a) {
    const Element* const dense = TransfiniteAccess::dense(a);
    return dense != nullptr ? TransfiniteAccess::from_box(square(*dense)) : frobenius(a);
}

// Take the first part z = lower * y^r, and suppose that no other reaches kappa(q). Frobenius keeps the powers of y that
// are prime to p apart from the rest, so it fixes the sum only if it fixes both z and the rest. And z has q times the
// degree of z^q, which lies below kappa(p).
template <class>
std::size_t degree(const TransfiniteNimber& a) {
    if (const Element* const dense = TransfiniteAccess::dense(a)) return degree(*dense);
    const auto label = TransfiniteAccess::terms(a);
    const std::vector<detail::Part> parts = detail::parts_of(*label);
    std::size_t so_far = 1;
    const auto with = [&](const Integer& more) { return detail::checked_degree(lcm(Integer{so_far}, more)); };
    auto rest = label->terms().begin();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto& [y, lower] = parts[i];
        if (i + 1 < parts.size() && parts[i + 1].factor.q == y.q) {
            return with(degree(detail::in_least_box(TransfiniteNimber{Ordinal{{rest, label->terms().end()}}})));
        }
        so_far = with(y.q);
        so_far = with(degree(pow(TransfiniteNimber{lower}, y.q) * detail::alpha_power(y.p, y.r)));
        rest += std::ssize(lower.terms());
    }
    return with(degree(Nimber{detail::finite_part(*label)}));
}

template TransfiniteNimber pow<>(const TransfiniteNimber&, const detail::IntegerArgument&, const Job&);
template TransfiniteNimber frobenius<>(const TransfiniteNimber&, const detail::IntegerArgument&);
template TransfiniteNimber inverse<>(const TransfiniteNimber&);
template TransfiniteNimber square<>(const TransfiniteNimber&);
template std::size_t degree<>(const TransfiniteNimber&);

} // namespace nimbers
