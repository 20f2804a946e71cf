#include "models/embeddings/standard_basis.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/limits.hpp>

#include "field/access.hpp"
#include "models/embeddings/subfields.hpp"
#include "models/fields/extension_field.hpp"

#include <bit>

namespace nimbers::detail {
namespace {

/// The chosen isomorphism from a reference field onto a subfield.
struct ReferenceIsomorphism {
    Generators generators; ///< The images of those of the reference field.
    Integer tower_label{}; ///< Of x, if the subfield is the whole field and the reference is a level.
};

const ReferenceIsomorphism& reference_isomorphism(const PolynomialField& field, std::size_t prime, std::size_t degree,
                                                  const Job& job);

/// The least k for which the labels of frobenius(a, k) for all the chosen a, taken in order, are least. The degree of
/// each divides that of the next.
std::size_t steps_to_least_conjugates(const std::vector<Element>& chosen, const Job& job) {
    std::size_t steps = 0;
    std::size_t period = 1; // Multiples of it fix those so far.
    for (const Element& a : chosen) {
        const Element first = frobenius(a, steps);
        Integer least = first.label();
        const std::size_t start = steps;
        std::size_t taken = period;
        for (Element next = frobenius(first, period); next != first; next = frobenius(next, period), taken += period) {
            checkpoint(job, "comparing conjugates", taken, a.field().degree());
            if (Integer label = next.label(); label < least) {
                least = std::move(label);
                steps = start + taken;
            }
        }
        period = taken;
    }
    return steps;
}

/// The generators in whose basis every element has the coordinates that its conjugate by `steps` had before.
Generators conjugated(const Field& field, Generators generators, std::size_t steps) {
    std::size_t degree = 1;
    for (Generator& generator : generators) {
        degree *= generator.degree;
        generator.label = frobenius(field.element(generator.label), (degree - steps % degree) % degree).label();
    }
    return generators;
}

/// A generator of the subfield whose degree is this power of a prime: the first that is one of the norm of x and the
/// traces of x, x^2, ... The traces span the subfield, so they cannot all lie in its one maximal subfield.
Element subfield_generator(const PolynomialField& field, std::size_t prime, std::size_t degree) {
    Element candidate = norm(field.generator(), degree);
    for (Element power = field.generator(); frobenius(candidate, degree / prime) == candidate;
         power *= field.generator()) {
        candidate = trace(power, degree);
    }
    return candidate;
}

ReferenceIsomorphism isomorphism_from_level(const PolynomialField& field, std::size_t degree, const Job& job) {
    const Tower tower{field.characteristic()};
    const auto level = static_cast<unsigned>(std::countr_zero(degree));
    const Generators some_steps = find_tower_steps(field, level, job);
    const LinearMapPointer basis = monomial_basis(field, some_steps, job);
    const auto in_level = [&](unsigned k, const Element& a) {
        return tower.level(k).element(basis->left_inverse(job).apply(a.label()));
    };

    const bool is_whole = degree == field.degree();
    std::vector<Element> chosen(level);
    for (unsigned k = level; k > 0; --k) {
        const std::size_t k_degree = std::size_t{1} << k;
        chosen[k - 1] = !is_whole    ? in_level(k, subfield_generator(field, 2, k_degree))
                        : k == level ? in_level(k, field.generator())
                                     : tower.level(k).element(norm(chosen[k], k_degree));
    }
    const std::size_t steps = steps_to_least_conjugates(chosen, job);
    ReferenceIsomorphism isomorphism{conjugated(field, some_steps, steps)};
    if (is_whole) isomorphism.tower_label = frobenius(chosen.back(), steps).label();
    return isomorphism;
}

void check_root_search(const PolynomialField& field, std::size_t degree) {
    const Word products = degree * degree * static_cast<Word>(std::bit_width(field.characteristic() - 1));
    if (products <= limits::embedding_work / std::max<Word>(Access::parent(field).state->product_cost(), 1)) return;
    throw LimitExceeded{"finding the subfield of degree " + std::to_string(degree) + " in a field of degree " +
                        std::to_string(field.degree()) + " is past the limit of 2^35 word products" +
                        "\nan embedding takes longest when a large odd prime power divides its source's degree"};
}

/// The element of `reference` that the isomorphism with these generators sends to `a`.
Element pull_back(const Field& reference, const Generators& generators, const Element& a, const Job& job) {
    return reference.element(monomial_basis(a.field(), generators, job)->left_inverse(job).apply(a.label()));
}

ReferenceIsomorphism isomorphism_from_odd_reference(const PolynomialField& field, std::size_t prime, std::size_t degree,
                                                    const Job& job) {
    check_root_search(field, degree);
    const PolynomialField reference = *standard_field(field.characteristic(), degree, job).as<PolynomialField>();
    // A reference field's own x has the least label that a generator can have, so its isomorphism is the identity.
    if (field == reference) return {Generators{{field.generator().label(), degree}}};

    const Generators some_root{{find_modulus_root(field, reference, job).label(), degree}};
    const LinearMapPointer basis = monomial_basis(field, some_root, job);
    std::vector<Element> chosen;
    for (std::size_t part = prime; part <= degree; part *= prime) {
        const Element generator =
            reference.element(basis->left_inverse(job).apply(subfield_generator(field, prime, part).label()));
        chosen.push_back(part == degree ? generator
                                        : pull_back(standard_field(field.characteristic(), part, job),
                                                    reference_isomorphism(reference, prime, part, job).generators,
                                                    generator, job));
    }
    return {conjugated(field, some_root, steps_to_least_conjugates(chosen, job))};
}

/// For a positive power of a prime that divides the field's degree; in a degree that is a power of two, all of it.
const ReferenceIsomorphism& reference_isomorphism(const PolynomialField& field, std::size_t prime, std::size_t degree,
                                                  const Job& job) {
    using Isomorphisms = Cache<std::size_t, ReferenceIsomorphism>;
    return *Access::parent(field).state->derived<Isomorphisms>([] { return Isomorphisms{}; }).get(degree, [&] {
        return std::make_shared<ReferenceIsomorphism>(prime == 2
                                                          ? isomorphism_from_level(field, degree, job)
                                                          : isomorphism_from_odd_reference(field, prime, degree, job));
    });
}

} // namespace

LinearMapPointer monomial_basis(const Field& field, const Generators& generators, const Job& job,
                                std::vector<Element> basis) {
    if (basis.empty()) basis.push_back(field.one());
    for (const auto& [label, degree] : generators) {
        const Element generator = field.element(label);
        const std::size_t before = basis.size();
        for (std::size_t i = before; i < before * degree; ++i) {
            checkpoint(job, "multiplying out a basis", i);
            basis.push_back(basis[i - before] * generator);
        }
    }
    std::vector<Integer> labels;
    labels.reserve(basis.size());
    for (const Element& a : basis) labels.push_back(a.label());
    return make_linear_map(field.characteristic(), field.degree(), labels);
}

const ClosureSubfield* as_closure_subfield(const Field& field) noexcept {
    return dynamic_cast<const ClosureSubfield*>(Access::parent(field).state.get());
}

Generators standard_generators(const Field& whole, std::size_t degree, const Job& job) {
    if (const ClosureSubfield* const own = as_closure_subfield(whole)) return own->standard_generators(degree, job);
    const PolynomialField field = whole.as<PolynomialField>().value();
    if (degree > 1 && std::has_single_bit(field.degree())) {
        const Generators& steps = reference_isomorphism(field, 2, field.degree(), job).generators;
        return {steps.begin(), steps.begin() + std::countr_zero(degree)};
    }
    Generators generators;
    for (std::size_t prime = 2; degree > 1; ++prime) {
        std::size_t part = 1;
        for (; degree % prime == 0; degree /= prime) part *= prime;
        if (part == 1) continue;
        const Generators& more = reference_isomorphism(field, prime, part, job).generators;
        generators.insert(generators.end(), more.begin(), more.end());
    }
    return generators;
}

Integer standard_coordinates(const PolynomialField& field, const Job& job) {
    if (std::has_single_bit(field.degree())) return reference_isomorphism(field, 2, field.degree(), job).tower_label;
    const LinearMapPointer basis = monomial_basis(field, standard_generators(field, field.degree(), job), job);
    return basis->left_inverse(job).apply(field.generator().label());
}

} // namespace nimbers::detail
