// An element b of GF(2^E) is a p-th power just when its norm to GF(2^f) is, for f the order of 2 modulo p. That norm is
// found here with no product in GF(2^E), which for p = 719 has over a billion bits.
//
// Let b = kappa(q) + s, where kappa(q) is the leading term. Then s lies in the box K of degree E / q. As f does not
// divide that degree, all of K are p-th powers, so b is one if s = 0, and otherwise 1 + z may be tested in its place,
// where z = kappa(q) / s has its q-th power in K. Some multiple v of z by a scalar has its q-th power in a small field
// L (Radical::generator_over), and L(v) holds GF(2^f). The norm from K(v) to L(v) fixes v, so it is that of the
// polynomial 1 + z in v, from K to L. We take it through smaller and smaller fields, which shrink as fast as the
// polynomial grows. The change from z to v is the "crossing" of the ogdoad project (github.com/a9lim/ogdoad).

#include "ordinals/power_test.hpp"

#include "algebra/bits.hpp"
#include "ordinals/box.hpp"
#include "ordinals/radical_field.hpp"

#include <cmath>
#include <numeric>

namespace nimbers::detail {
namespace {

/// A subfield in a presentation of its own, and the way there for the elements that lie in it.
struct Restriction {
    StatePointer field;
    std::function<Element(const Element&)> apply;

    Packed apply_each(const Packed& elements, const Job& job = {}) const {
        Packed images{field, elements.size()};
        for (std::size_t i = 0; i < images.size(); ++i) {
            checkpoint(job, "moving to a subfield", i, images.size());
            images.set(i, apply(elements.get(i)));
        }
        return images;
    }
};

/// The least degree of scalars over which a step can be written, if its field is to hold GF(2^degree).
std::size_t least_scalars(PrimePower index, std::size_t degree) {
    return std::lcm(degree / std::gcd(degree, index.power), order_of_two(index.prime));
}

/// A subfield that holds g, which has this degree. If its field is a step that can be written over fewer scalars, it
/// is that step over a proper subfield of them. Otherwise it is GF(2)(g), in the powers of g.
Restriction subfield_around(const Element& g, std::size_t degree, const Job& job) {
    const auto step = std::dynamic_pointer_cast<const RadicalField>(Access::parent(g).state);
    const std::size_t lower = step ? least_scalars(step->radical().index(), degree) : 0;
    if (!step || lower == step->radical().scalars()->degree()) {
        const PowerBasis basis{g, degree, job};
        return {basis.field, [basis](const Element& a) { return basis.rewrite(a); }};
    }
    const PrimePower index = step->radical().index();
    const Radical::Generator generator = step->radical().generator_over(lower, job);
    const Restriction scalars = subfield_around(generator.radicand, lower, job);
    const auto smaller = std::make_shared<const RadicalField>(scalars.apply(generator.radicand), index);
    const Packed factors = first_powers(inverse(generator.factor), index.power);
    return {smaller, [=](const Element& a) {
                Packed coefficients = step->split(Access::data(a));
                factors.state()->multiply(coefficients.at(0), coefficients.at(0), factors.at(0), factors.size());
                Element image = Access::zero({smaller});
                smaller->join(Access::data(image), scalars.apply_each(coefficients));
                return image;
            }};
}

/// The norm of 1 + z to GF(2^f), where z generates this step, as an element of a flat step.
Element norm_of_successor(const Radical& z, std::size_t f, const Job& job) {
    const std::size_t least = least_scalars(z.index(), f);
    const Radical::Generator v = z.generator_over(least, job);
    Element radicand = v.radicand;
    Packed polynomial = first_powers(inverse(v.factor), 2);
    while (as_residue_ring(state_of(radicand)) == nullptr) {
        const FieldState& field = state_of(radicand);
        const Restriction subfield = subfield_around(radicand, least, job);
        const std::size_t steps = subfield.field->degree(), count = field.degree() / steps;
        const std::string task = "taking a norm from degree " + std::to_string(field.degree());
        const auto conjugate = [&](Packed a, std::size_t k) {
            checkpoint(job, task, k, count);
            field.frobenius(a.at(0), a.at(0), k * steps, a.size());
            return a;
        };
        polynomial = Radical{radicand, z.index()}.product_of_conjugates(polynomial, count, conjugate);
        polynomial = subfield.apply_each(polynomial, job);
        radicand = subfield.apply(radicand);
    }
    const auto step = std::make_shared<const RadicalField>(radicand, z.index());
    Element value = Access::zero({step});
    step->join(Access::data(value), polynomial);
    return norm(value, f);
}

/// The minimal polynomial of an element of a step, whose degree is at most `degree`: the recurrence of the lowest bits
/// of its powers. By baby and giant steps, since the constant coefficient of a product is only a dot product.
Polynomial minimal_polynomial_in_step(const Element& a, std::size_t degree, const Job& job) {
    const auto& step = dynamic_cast<const RadicalField&>(state_of(a));
    const Element& radicand = step.radical().radicand();
    const FieldState& scalars = state_of(radicand);
    const std::size_t q = step.radical().index().power;

    const auto block = static_cast<std::size_t>(std::sqrt(2 * degree));
    std::vector<Packed> babies;
    babies.reserve(block);
    Element stride = a.field().one();
    for (; babies.size() < block; stride *= a) babies.push_back(step.split(Access::data(stride)));

    Packed bits{prime_state(2), 2 * degree};
    Element giant = a.field().one(), constant = radicand;
    for (std::size_t first = 0; first < bits.size(); first += block, giant *= stride) {
        checkpoint(job, "a minimal polynomial", first, bits.size());
        // y^i meets y^(q - i), and their product is the radicand.
        const Packed coefficients = step.split(Access::data(giant));
        Packed partners = coefficients;
        reverse_elements(scalars, partners.at(1), coefficients.at(1), q - 1);
        scalars.scale(partners.at(1), Access::data(radicand), partners.at(1), q - 1);
        for (std::size_t i = 0; i < block && first + i < bits.size(); ++i) {
            scalars.dot(Access::data(constant), babies[i].at(0), partners.at(0), q);
            if (bit_test(constant.label(), 0)) bits.state()->set_one(bits.at(first + i));
        }
    }
    return berlekamp_massey(Access::array(std::move(bits)), job);
}

/// For a nonzero element of a field whose group has an order that p divides.
bool is_power_in_its_field(const Element& a, Word p) {
    return is_one(pow(a, (state_of(a).size() - 1) / p));
}

} // namespace

PowerTest test_for_power(const KappaSum& candidate, std::size_t degree, Word p, const Job& job) {
    if (candidate.powers.empty()) return {is_power_in_its_field(box_element(candidate.ordinal(), degree, job), p), {}};
    const PrimePower q = candidate.powers.front();
    const KappaSum rest{{candidate.powers.begin() + 1, candidate.powers.end()}, candidate.finite};
    if (rest.powers.empty() && rest.finite.is_zero()) return {true, {}};

    const auto report = [&](const Progress& progress) {
        const std::string task = "alpha(" + std::to_string(p) + "), " + std::string{progress.task};
        checkpoint(job, task, progress.done, progress.total);
    };
    const Job named{report, job.stop};
    const std::size_t f = order_of_two(p), box = degree / q.power;
    const Element alpha = box_element(alpha_of(q.prime, job).value.ordinal(), box, job);
    const Radical z{alpha / pow(box_element(rest.ordinal(), box, job), q.power), q};
    const Polynomial witness = minimal_polynomial_in_step(norm_of_successor(z, f, named), f, named);

    const RingPointer field = make_residue_ring(witness);
    const bool is_power = field->degree() < f || is_power_in_its_field(unpack({field}, field->x().data()), p);
    return {is_power, from_limbs(bits_of(witness))};
}

} // namespace nimbers::detail
