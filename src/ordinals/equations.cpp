// Questions that the algebra of finite fields answers, each in the least field that it can.

#include <nimbers/algebra/elements.hpp>
#include <nimbers/algebra/factoring.hpp>
#include <nimbers/algebra/limits.hpp>
#include <nimbers/models/embedding.hpp>
#include <nimbers/models/extension_field.hpp>
#include <nimbers/models/limits.hpp>

#include "algebra/arrays.hpp"
#include "algebra/group/integer_factors.hpp"
#include "algebra/polynomial/splitting.hpp"
#include "ordinals/box.hpp"
#include "ordinals/equations.hpp"
#include "ordinals/forms.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace nimbers {
namespace detail {
namespace {

std::vector<TransfiniteNimber> all_from_box(std::vector<Element> elements) {
    std::vector<TransfiniteNimber> values;
    values.reserve(elements.size());
    for (Element& a : elements) values.push_back(TransfiniteAccess::from_box(std::move(a)));
    return values;
}

/// The degree of `a`, if `what` is within its limit there.
std::size_t degree_up_to(const TransfiniteNimber& a, std::size_t most, const std::string& what) {
    const std::size_t n = degree(a);
    if (n <= most) return n;
    throw LimitExceeded{"this nimber has degree " + std::to_string(n) + ", past the limit of " + std::to_string(most) +
                        " for " + what};
}

/// Throws LimitExceeded if a list of nimbers with this many bits in all is past limits::array_bytes.
void check_list_bits(const Integer& bits) {
    if (bits <= 8 * limits::array_bytes) return;
    throw LimitExceeded{"these nimbers would take " + abbreviate(bits >> 23) + " MiB, past the limit of " +
                        std::to_string(limits::array_bytes >> 20) + " MiB for one list"};
}

/// The least field that holds `a` and its m roots of odd degree m. If GF(Q) holds `a` and the m-th roots of 1, then
/// x -> x^Q multiplies each root by a^((Q - 1) / m), so its order is the degree that they have over GF(Q).
OrdinalField field_of_radicals(const TransfiniteNimber& a, Word m, const Job& job) {
    std::size_t unity_degree = 1;
    for (Word power = 2; power != 1; power = 2 * power % m) ++unity_degree;
    const Integer n = lcm(Integer{degree(a)}, Integer{unity_degree});
    check_list_bits(Integer{m} * box_for_field(n, job));
    const OrdinalField field{n, job};
    const Element turn = pow(field.element(a), (field.size() - 1) / m, job);
    Word index = m;
    for (const Word prime : small_prime_factors(m)) {
        while (index % prime == 0 && is_one(pow(turn, index / prime))) index /= prime;
    }
    check_list_bits(Integer{m} * box_for_field(n * index, job));
    return OrdinalField{n * index, job};
}

void check_binary_coefficients(const Polynomial& f) {
    if (f.field().characteristic() == 2) return;
    throw DomainError{"the ordinals have characteristic 2, so they hold no values or roots of a polynomial over " +
                      f.field().name()};
}

void check_root_search_in_ordinals(const Polynomial& f) {
    check_binary_coefficients(f);
    if (f.is_zero()) throw DomainError{"every element is a root of the zero polynomial"};
}

/// f over the least OrdinalField that holds the images of its coefficients.
Polynomial over_ordinals(const Polynomial& f, const Job& job) {
    std::vector<Element> coefficients = f.coefficients();
    std::size_t n = 1;
    for (const Element& c : coefficients) {
        if (n < state_of(f).degree()) n = std::lcm(n, degree(c));
    }
    const OrdinalField field{n, job};
    if (field == f.field()) return f;
    const Embedding into = embed(field, f.field(), job);
    for (Element& c : coefficients) c = into.preimage(c).value();
    return {field, coefficients};
}

/// Up to this degree, splitting a factor in the field of its roots is quicker than embedding its own field there.
constexpr std::ptrdiff_t short_factor = 8;

/// The roots of an irreducible polynomial over `base`, in the field that they generate.
std::vector<Element> roots_of_irreducible(const Polynomial& f, const OrdinalField& base, const OrdinalField& field,
                                          const Job& job) {
    if (f.degree() <= short_factor) {
        std::vector<Element> coefficients = f.coefficients();
        for (Element& c : coefficients) c = field.element(base.ordinal(c));
        return roots(Polynomial{field, coefficients}, job);
    }
    // Since triangles commute, this map moves the coefficients as the ordinals do.
    const ExtensionField own{f, job};
    std::vector<Element> found{embed(own, field, job)(own.generator())};
    while (std::ssize(found) < f.degree()) found.push_back(frobenius(found.back(), base.degree()));
    return found;
}

} // namespace

std::size_t count_transfinite_roots(const Polynomial& f, const Job& job) {
    check_root_search_in_ordinals(f);
    check_factoring_size(f);
    return static_cast<std::size_t>(radical(monic(f), job).degree());
}

std::vector<TransfiniteRoot> roots_with_multiplicities(const Polynomial& f, const Job& job) {
    check_root_search_in_ordinals(f);
    const Polynomial g = over_ordinals(f, job);
    const OrdinalField base = g.field().as<OrdinalField>().value();
    const std::vector<Factor> factors = factor(g, job);

    Integer bits = 0;
    for (const Factor& part : factors) {
        const Integer k = part.polynomial.degree(), n = k * base.degree();
        if (k > 2 && n > limits::binary_embedding_degree) {
            throw LimitExceeded{k.str() + " roots lie in a field of degree " + n.str() + ", past the limit of " +
                                std::to_string(limits::binary_embedding_degree) + " for finding roots"};
        }
        check_list_bits(bits += k * box_for_field(n, job));
    }
    // The factors come by degree. Within one field ranks order the roots, which spares comparing long ordinals.
    std::vector<TransfiniteRoot> all;
    for (auto part = factors.begin(); part != factors.end();) {
        const std::ptrdiff_t k = part->polynomial.degree(), earlier = std::ssize(all);
        const OrdinalField field{Integer{k} * base.degree(), job};
        std::map<Integer, std::size_t> by_rank;
        for (; part != factors.end() && part->polynomial.degree() == k; ++part) {
            for (const Element& root : roots_of_irreducible(part->polynomial, base, field, job)) {
                by_rank[root.label()] = part->multiplicity;
            }
        }
        for (const auto& [rank, multiplicity] : by_rank) {
            checkpoint(job, "listing roots", all.size());
            all.push_back({field.ordinal(field.element(rank)), multiplicity});
        }
        std::inplace_merge(all.begin(), all.begin() + earlier, all.end(),
                           [](const auto& a, const auto& b) { return a.value < b.value; });
    }
    return all;
}

} // namespace detail

template <>
TransfiniteNimber Polynomial::operator()(const TransfiniteNimber& point) const {
    detail::check_binary_coefficients(*this);
    const Polynomial f = detail::over_ordinals(*this, {});
    const OrdinalField base = f.field().as<OrdinalField>().value();
    TransfiniteNimber value;
    for (auto i = static_cast<std::size_t>(f.degree() + 1); i-- > 0;) {
        value = value * point + base.ordinal(f.coefficient(i));
    }
    return value;
}

std::vector<TransfiniteNimber> transfinite_roots(const Polynomial& f, const Job& job) {
    std::vector<detail::TransfiniteRoot> counted = detail::roots_with_multiplicities(f, job);
    std::vector<TransfiniteNimber> values;
    values.reserve(counted.size());
    for (detail::TransfiniteRoot& root : counted) values.push_back(std::move(root.value));
    return values;
}

template <class>
std::vector<TransfiniteNimber> conjugates(const TransfiniteNimber& a, const Job& job) {
    const Integer n = degree(a);
    detail::check_list_bits(n * n);
    return detail::all_from_box(conjugates(detail::in_least_box(a, job), job));
}

template <class>
Polynomial minimal_polynomial(const TransfiniteNimber& a, const Job& job) {
    detail::degree_up_to(a, limits::minimal_polynomial_degree, "a minimal polynomial");
    return minimal_polynomial(detail::in_least_box(a, job), job);
}

template <class>
Integer order(const TransfiniteNimber& a, const Job& job) {
    return order(OrdinalField{detail::degree_up_to(a, limits::order_bits, "an order"), job}.element(a), job);
}

template <class>
std::optional<Integer> log(const TransfiniteNimber& x, const TransfiniteNimber& base, const Job& job) {
    if (x == TransfiniteNimber{1}) return 0;
    if (x == base) return 1;
    const OrdinalField field{detail::degree_up_to(base, limits::order_bits, "the base of a logarithm"), job};
    return field.contains(x) ? log(field.element(x), field.element(base), job) : std::nullopt;
}

template <class>
std::vector<TransfiniteNimber> roots(const TransfiniteNimber& a, const detail::IntegerArgument& k, const Job& job) {
    if ((*k).is_zero()) throw DomainError{"there are no roots of degree 0: x^0 is 1 for every x"};
    if (a.is_zero()) return std::vector<TransfiniteNimber>(*k > 0 ? 1 : 0);
    const std::size_t twos = lsb(abs(*k));
    const Integer odd = abs(*k) >> twos;
    if (odd > limits::root_count) {
        throw LimitExceeded{detail::abbreviate(odd) + " roots are past the limit of " +
                            std::to_string(limits::root_count)};
    }
    const TransfiniteNimber power = frobenius(*k < 0 ? inverse(a) : a, -Integer{twos});
    if (odd == 1) return {power};

    const OrdinalField field = detail::field_of_radicals(power, detail::low_word(odd), job);
    std::vector<TransfiniteNimber> all;
    all.reserve(detail::low_word(odd));
    for (const Element& root : roots(field.element(power), odd, job)) all.push_back(field.ordinal(root));
    return all;
}

template <class>
std::vector<TransfiniteNimber> solve_quadratic(const TransfiniteNimber& a) {
    const Element here = detail::in_least_box(a);
    std::vector<Element> found = solve_quadratic(here);
    if (found.empty()) found = solve_quadratic(detail::in_box(a, detail::box_state(2 * here.field().degree())).value());
    return detail::all_from_box(std::move(found));
}

template std::vector<TransfiniteNimber> conjugates<>(const TransfiniteNimber&, const Job&);
template Polynomial minimal_polynomial<>(const TransfiniteNimber&, const Job&);
template Integer order<>(const TransfiniteNimber&, const Job&);
template std::optional<Integer> log<>(const TransfiniteNimber&, const TransfiniteNimber&, const Job&);
template std::vector<TransfiniteNimber> roots<>(const TransfiniteNimber&, const detail::IntegerArgument&, const Job&);
template std::vector<TransfiniteNimber> solve_quadratic<>(const TransfiniteNimber&);

} // namespace nimbers
