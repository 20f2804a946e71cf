#include "models/embeddings/frame.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/limits.hpp>

#include "field/access.hpp"
#include "models/embeddings/subfields.hpp"
#include "models/fields/residues.hpp"
#include "models/memo.hpp"

#include <bit>

namespace nimbers::detail {
namespace {

/// The chosen isomorphism from a reference field onto a subfield.
struct Chart {
    Frame frame;
    Integer tower_label{}; ///< Of x, if the subfield is the whole field and the reference is a level.
};

const Chart& chart_of(const PolynomialField& field, std::size_t prime, std::size_t degree, const Job& job);

/// The least k for which the labels of all the frobenius(marker, k), taken in order, are least. The degree of each
/// marker divides that of the next.
std::size_t steps_to_least_conjugates(const std::vector<Element>& markers, const Job& job) {
    std::size_t steps = 0;
    std::size_t period = 1; // Multiples of it fix the markers so far.
    for (const Element& marker : markers) {
        const Element first = frobenius(marker, steps);
        Integer least = first.label();
        const std::size_t start = steps;
        std::size_t taken = period;
        for (Element next = frobenius(first, period); next != first; next = frobenius(next, period), taken += period) {
            checkpoint(job, "comparing conjugates", taken, marker.field().degree());
            if (Integer label = next.label(); label < least) {
                least = std::move(label);
                steps = start + taken;
            }
        }
        period = taken;
    }
    return steps;
}

/// The frame in which every element has the coordinates that its conjugate by `steps` had before.
Frame turn_frame(const Field& field, Frame frame, std::size_t steps) {
    std::size_t degree = 1;
    for (FrameGenerator& generator : frame) {
        degree *= generator.degree;
        generator.label = frobenius(field.element(generator.label), (degree - steps % degree) % degree).label();
    }
    return frame;
}

/// A generator of the subfield whose degree is this power of a prime: the first that is one of the norm of x and the
/// traces of x, x^2, ... The traces span the subfield, so they cannot all lie in its one maximal subfield.
Element subfield_marker(const PolynomialField& field, std::size_t prime, std::size_t degree) {
    Element marker = norm(field.generator(), degree);
    for (Element power = field.generator(); frobenius(marker, degree / prime) == marker; power *= field.generator()) {
        marker = trace(power, degree);
    }
    return marker;
}

Chart chart_onto_tower(const PolynomialField& field, std::size_t degree, const Job& job) {
    const Tower tower{field.characteristic()};
    const auto level = static_cast<unsigned>(std::countr_zero(degree));
    const Frame some_steps = find_tower_steps(field, level, job);
    const LinearMapPointer basis = span_frame(field, some_steps, job);
    const auto in_level = [&](unsigned k, const Element& a) {
        return tower.level(k).element(basis->left_inverse(job).apply(a.label()));
    };

    const bool is_whole = degree == field.degree();
    std::vector<Element> markers(level);
    for (unsigned k = level; k > 0; --k) {
        const std::size_t k_degree = std::size_t{1} << k;
        markers[k - 1] = !is_whole    ? in_level(k, subfield_marker(field, 2, k_degree))
                         : k == level ? in_level(k, field.generator())
                                      : tower.level(k).element(norm(markers[k], k_degree));
    }
    const std::size_t steps = steps_to_least_conjugates(markers, job);
    Chart chart{turn_frame(field, some_steps, steps)};
    if (is_whole) chart.tower_label = frobenius(markers.back(), steps).label();
    return chart;
}

void check_root_search(const PolynomialField& field, std::size_t degree) {
    const Word products = degree * degree * static_cast<Word>(std::bit_width(field.characteristic() - 1));
    if (products <= limits::embedding_work / std::max<Word>(Access::parent(field).state->product_cost(), 1)) return;
    throw LimitExceeded{"finding the subfield of degree " + std::to_string(degree) + " in a field of degree " +
                        std::to_string(field.degree()) + " is past the limit of 2^35 word products" +
                        "\nan embedding takes longest when a large odd prime power divides its source's degree"};
}

PolynomialField reference_field(Word p, std::size_t degree, const Job& job) {
    static auto* const moduli = new Memo<std::pair<Word, std::size_t>, Integer>; // Never destroyed.
    const auto search = [&] { return first_irreducible(p, degree, job); };
    // Only small primes are remembered, so that a loop over primes takes no lasting memory.
    return PolynomialField{polynomial_with_label(p, p < 256 ? moduli->get({p, degree}, search) : search()), job};
}

/// The element of `reference` that a chart with this frame sends to `a`.
Element pull_back(const Field& reference, const Frame& frame, const Element& a, const Job& job) {
    return reference.element(span_frame(a.field(), frame, job)->left_inverse(job).apply(a.label()));
}

Chart chart_onto_odd_reference(const PolynomialField& field, std::size_t prime, std::size_t degree, const Job& job) {
    check_root_search(field, degree);
    const PolynomialField reference = reference_field(field.characteristic(), degree, job);
    // A reference field's own x has the least label that a generator can have, so its chart is the identity.
    if (field == reference) return {Frame{{field.generator().label(), degree}}};

    const Frame some_root{{find_modulus_root(field, reference, job).label(), degree}};
    const LinearMapPointer basis = span_frame(field, some_root, job);
    std::vector<Element> markers;
    for (std::size_t part = prime; part <= degree; part *= prime) {
        const Element marker =
            reference.element(basis->left_inverse(job).apply(subfield_marker(field, prime, part).label()));
        markers.push_back(part == degree ? marker
                                         : pull_back(reference_field(field.characteristic(), part, job),
                                                     chart_of(reference, prime, part, job).frame, marker, job));
    }
    return {turn_frame(field, some_root, steps_to_least_conjugates(markers, job))};
}

/// For a positive power of a prime that divides the field's degree; in a degree that is a power of two, all of it.
const Chart& chart_of(const PolynomialField& field, std::size_t prime, std::size_t degree, const Job& job) {
    using Charts = Memo<std::size_t, Chart>;
    return Access::parent(field).state->derived<Charts>([] { return Charts{}; }).get(degree, [&] {
        return prime == 2 ? chart_onto_tower(field, degree, job) : chart_onto_odd_reference(field, prime, degree, job);
    });
}

} // namespace

LinearMapPointer span_frame(const Field& field, const Frame& frame, const Job& job) {
    std::vector<Element> basis{field.one()};
    for (const auto& [label, degree] : frame) {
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

Frame standard_frame(const PolynomialField& field, std::size_t degree, const Job& job) {
    if (degree > 1 && std::has_single_bit(field.degree())) {
        const Frame& steps = chart_of(field, 2, field.degree(), job).frame;
        return {steps.begin(), steps.begin() + std::countr_zero(degree)};
    }
    Frame frame;
    for (std::size_t prime = 2; degree > 1; ++prime) {
        std::size_t part = 1;
        for (; degree % prime == 0; degree /= prime) part *= prime;
        if (part == 1) continue;
        const Frame& generators = chart_of(field, prime, part, job).frame;
        frame.insert(frame.end(), generators.begin(), generators.end());
    }
    return frame;
}

Integer standard_coordinates(const PolynomialField& field, const Job& job) {
    if (std::has_single_bit(field.degree())) return chart_of(field, 2, field.degree(), job).tower_label;
    const LinearMapPointer basis = span_frame(field, standard_frame(field, field.degree(), job), job);
    return basis->left_inverse(job).apply(field.generator().label());
}

} // namespace nimbers::detail
