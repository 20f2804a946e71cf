#include "algebra/polynomial/splitting.hpp"

#include <nimbers/algebra/elements.hpp>

#include <random>

namespace nimbers::detail {
namespace {

/// For a polynomial whose derivative is zero.
Polynomial characteristic_root(const Polynomial& f) {
    const Packed& coefficients = packed_of(f);
    const FieldState& field = *coefficients.state();
    Packed root{coefficients.state(), (coefficients.size() - 1) / field.characteristic() + 1};
    for (std::size_t i = 0; i < root.size(); ++i) field.copy(root.at(i), coefficients.at(i * field.characteristic()));
    field.frobenius(root.at(0), root.at(0), field.degree() - 1, root.size());
    return ArrayAccess::polynomial(std::move(root));
}

/// The trace of a random residue lies in the prime field modulo each factor, and its values there tell them apart.
Polynomial proper_factor(const EqualDegree& part, std::mt19937_64& generator, WorkMeter& meter, const Job& job) {
    const Polynomial& f = part.product;
    const Field field = f.field();
    const Residues ring{f, meter};
    while (true) {
        Packed random{ring.state(), ring.degree()};
        for (std::size_t i = 0; i < random.size(); ++i) random.set(i, field.random(generator));
        Polynomial test = ring.trace(ArrayAccess::polynomial(std::move(random)), part.degree * field.degree());
        if (field.characteristic() != 2) test = ring.power(test, field.characteristic() / 2) - field.one();
        Polynomial divisor = gcd(f, test, job);
        if (divisor.degree() > 0 && divisor.degree() < f.degree()) return divisor;
    }
}

} // namespace

void check_factoring_degree(const Integer& degree) {
    if (degree <= limits::factoring_degree) return;
    throw LimitExceeded{"degree " + abbreviate(degree) + " is past the limit of " +
                        std::to_string(limits::factoring_degree) + " for roots and factors"};
}

void check_factoring_size(const Integer& degree, const FieldState* coefficients) {
    check_factoring_degree(degree);
    if (coefficients == nullptr) return;
    const std::size_t most = std::max<std::size_t>(limits::factoring_bits / label_bits(*coefficients), 2);
    if (degree <= most) return;
    throw LimitExceeded{"degree " + degree.str() + " is past the limit of " + std::to_string(most) +
                        " for roots and factors over " + coefficients->name()};
}

void check_factoring_size(const Polynomial& f) {
    check_factoring_size(f.degree(), &state_of(f));
}

std::vector<SquarefreePower> squarefree_powers(Polynomial f, const Job& job) {
    std::vector<SquarefreePower> powers;
    // Yun's algorithm sorts the factors by their multiplicity modulo p, and leaves a p-th power.
    for (std::size_t scale = 1; f.degree() > 0; scale *= state_of(f).characteristic()) {
        const Polynomial slope = derivative(f);
        const Polynomial repeated = gcd(f, slope, job);
        Polynomial unsorted = f / repeated;
        Polynomial weights = slope / repeated;
        for (std::size_t residue = 1; unsorted.degree() > 0; ++residue) {
            weights -= derivative(unsorted);
            Polynomial part = gcd(unsorted, weights, job);
            if (part.degree() == 0) continue;
            unsorted /= part;
            weights /= part;
            f /= pow(part, residue);
            powers.push_back({std::move(part), residue * scale});
        }
        if (f.degree() > 0) f = characteristic_root(f);
    }
    return powers;
}

std::vector<EqualDegree> split_by_degree(const Polynomial& f, WorkMeter& meter, const Job& job) {
    if (f.degree() == 1) return {{f, 1}};
    const Residues ring{f, meter};
    const std::size_t field_degree = ring.state()->degree();
    std::size_t stride = 1;
    while (2 * stride * stride < ring.degree()) ++stride;

    // An irreducible of degree d divides x^(q^j) - x^(q^i) exactly when d divides j - i.
    std::vector<Polynomial> babies{ring.x()};
    Polynomial giant = ring.frobenius_of_x(field_degree);
    if (stride > 1) {
        const FrobeniusMap baby_step{ring, field_degree, giant, stride - 1};
        while (babies.size() < stride) giant = baby_step(babies.emplace_back(std::move(giant)));
    }
    std::optional<FrobeniusMap> giant_step;

    std::vector<EqualDegree> parts;
    Polynomial rest = f;
    for (std::size_t done = 0; std::cmp_less_equal(2 * (done + 1), rest.degree()); done += stride) {
        if (done == stride) giant_step.emplace(ring, field_degree * stride, giant, stride);
        if (done > 0) giant = (*giant_step)(giant);
        Polynomial product = giant - babies.front();
        for (std::size_t i = 1; i < stride; ++i) product = ring.multiply(product, giant - babies[i]);
        Polynomial found = gcd(rest, product, job);
        rest /= found;
        for (std::size_t i = stride; found.degree() > 0 && i-- > 0;) {
            Polynomial part = gcd(found, giant - babies[i], job);
            if (part.degree() == 0) continue;
            found /= part;
            parts.push_back({std::move(part), done + stride - i});
        }
    }
    if (rest.degree() > 0) parts.push_back({rest, static_cast<std::size_t>(rest.degree())});
    return parts;
}

std::vector<Polynomial> split_equal_degree(const EqualDegree& part, WorkMeter& meter, const Job& job) {
    std::mt19937_64 generator; // Any seed gives the same factors.
    std::vector<Polynomial> factors;
    std::vector<Polynomial> pending{part.product};
    while (!pending.empty()) {
        Polynomial f = std::move(pending.back());
        pending.pop_back();
        if (std::cmp_equal(f.degree(), part.degree)) {
            factors.push_back(std::move(f));
        } else if (f.degree() == 2) {
            for (const Element& root : roots_by_formula(f)) factors.push_back(Polynomial::x(f.field()) - root);
        } else if (f.degree() > 0) {
            pending.push_back(proper_factor({f, part.degree}, generator, meter, job));
            pending.push_back(f / pending.back());
        }
    }
    return factors;
}

std::vector<Element> roots_by_formula(const Polynomial& f) {
    const Element c = f.coefficient(0);
    if (f.degree() == 1) return {-c};
    const Element b = f.coefficient(1);
    if (b.is_zero()) {
        const std::optional<Element> root = try_sqrt(-c);
        if (!root) return {};
        return *root == -*root ? std::vector{*root} : std::vector{*root, -*root};
    }
    std::vector<Element> roots = solve_quadratic(-c / square(b));
    for (Element& root : roots) root *= b;
    return roots;
}

} // namespace nimbers::detail
