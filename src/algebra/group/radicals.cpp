// The equation x^k = a.

#include <nimbers/algebra/elements.hpp>

#include "algebra/arrays.hpp"
#include "algebra/group/integer_factors.hpp"
#include "algebra/group/sylow.hpp"
#include "algebra/work.hpp"

#include <random>

namespace nimbers {
namespace {

Integer inverse_modulo(const Integer& a, const Integer& modulus) {
    Integer inverse;
    if (modulus != 1) mpz_invert(detail::mpz(inverse), detail::mpz(a), detail::mpz(modulus));
    return inverse;
}

void check_root_count(const Integer& count) {
    if (count <= limits::root_count) return;
    throw LimitExceeded{detail::abbreviate(count) + " roots are past the limit of " +
                        std::to_string(limits::root_count)};
}

/// Whether a nonzero element of a finite field is a k-th power there.
bool is_kth_power(const Element& a, const Integer& k) {
    const Integer group_order = a.field().size() - 1;
    return detail::is_one(pow(a, group_order / gcd(k, group_order)));
}

/// A root, and a root of unity whose powers multiply it into all the others.
struct RootOrbit {
    Element root;
    Element unity;
};

/// Takes a root of degree prime^k, which divides the group order, by the method of Adleman, Manders and Miller: a
/// power gives it but for an error in the Sylow subgroup, which a logarithm there removes.
void take_prime_power_root(RootOrbit& orbit, detail::Word prime, detail::Word degree, const Job& job) {
    const Field field = orbit.root.field();
    const Integer group_order = field.size() - 1;
    const detail::SylowGroup group{prime, group_order};
    const Integer sylow_order = detail::integer_power(prime, group.exponent());
    const Integer cofactor = group_order / sylow_order;

    std::mt19937_64 generator;
    Element base = field.zero();
    while (base.is_zero() || group.height(base) < group.exponent()) base = pow(field.random(generator), cofactor);
    group.check_reach(base);

    const Element guess = pow(orbit.root, inverse_modulo(degree, cofactor));
    const detail::Word log = group.log(orbit.root / pow(guess, degree), group.prepare(base, job), job);
    orbit = {guess * pow(base, log / degree), orbit.unity * pow(base, sylow_order / degree)};
}

/// For a nonzero element of a finite field and a positive k, in no order.
std::vector<Element> kth_roots_in_field(const Element& a, const Integer& k, const Job& job) {
    if (!is_kth_power(a, k)) return {};
    const Integer group_order = a.field().size() - 1;
    const Integer common = gcd(k, group_order);
    check_root_count(common);
    detail::check_array_size(detail::state_of(a), common);
    const detail::Word count = detail::low_word(common);

    // On the count-th powers, raising to k / count is one to one; undoing it leaves x^count to solve.
    RootOrbit orbit{pow(a, inverse_modulo(k / common, group_order / common)), a.field().one()};
    for (const detail::Word prime : detail::small_prime_factors(count)) {
        detail::Word degree = prime;
        while (count / degree % prime == 0) degree *= prime;
        take_prime_power_root(orbit, prime, degree, job);
    }
    detail::WorkMeter meter{job, "listing roots"};
    std::vector<Element> all;
    all.reserve(count);
    for (; all.size() < count; orbit.root *= orbit.unity) {
        meter.add(detail::state_of(a).product_cost());
        all.push_back(orbit.root);
    }
    return all;
}

/// For a nonzero element in its least level. The power of an odd prime in the group order is settled at the level
/// where it first appears; in odd characteristic the power of 2 grows with every level.
std::vector<Element> kth_roots_in_tower(Element a, const Integer& k, const Job& job) {
    constexpr std::size_t longest_k = 4096;
    if (detail::bit_length(k) > longest_k) {
        throw LimitExceeded{"in a whole tower, the degree of a root is limited to " + std::to_string(longest_k) +
                            " bits"};
    }
    const detail::Word p = detail::state_of(a).characteristic();
    const Integer odd = k >> lsb(k);
    const Integer even = p == 2 ? Integer{1} : k / odd;

    Integer size = p; // Of a level, modulo `odd`.
    for (std::size_t level = 0; level < detail::bit_length(odd); ++level) size = size * size % odd;
    const Integer odd_count = gcd(odd, size - 1);
    check_root_count(odd_count * even);

    while ((a.field().size() - 1) % odd_count != 0) a = detail::one_level_up(a);
    if (!is_kth_power(a, odd_count)) return {};
    while ((a.field().size() - 1) % even != 0 || !is_kth_power(a, even)) a = detail::one_level_up(a);
    return kth_roots_in_field(a, k, job);
}

} // namespace

std::vector<Element> roots(const Element& a, const detail::IntegerArgument& k, const Job& job) {
    if ((*k).is_zero()) throw DomainError{"there are no roots of degree 0: x^0 is 1 for every x"};
    const bool negative = (*k).sign() < 0;
    if (a.is_zero()) return negative ? std::vector<Element>{} : std::vector{a};

    const Field field = a.field();
    const Element power = negative ? inverse(a) : a;
    std::vector<Element> all = field.is_finite() ? kth_roots_in_field(power, abs(*k), job)
                                                 : kth_roots_in_tower(detail::in_smallest_level(power), abs(*k), job);
    for (Element& root : all) root = field.element(root);
    detail::sort_by_label(all);
    return all;
}

} // namespace nimbers
