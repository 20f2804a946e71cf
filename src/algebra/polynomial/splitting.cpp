#include "algebra/polynomial/splitting.hpp"

#include <nimbers/algebra/elements.hpp>

#include "algebra/bits.hpp"

#include <random>

namespace nimbers::detail {
namespace {

/// For a polynomial whose derivative is zero.
Polynomial characteristic_root(const Polynomial& f) {
    const Packed coefficients = packed_of(f);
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
    const RingPointer ring = make_residue_ring(f);
    const Word half = field.characteristic() / 2;
    for (int tried = 0; tried < hopeless_tries; ++tried) {
        Packed random{ring->coefficient_field(), ring->length()};
        for (std::size_t i = 0; i < random.size(); ++i) random.set(i, field.random(generator));
        const Storage a = ring->residue(ArrayAccess::polynomial(std::move(random)));
        const Storage trace = partial_trace(*ring, a, part.degree * field.degree(), meter);
        Polynomial divisor = gcd(f, ring->lift(power_of_residue(*ring, trace, {&half, 1}, meter)) - field.one(), job);
        if (divisor.degree() > 0 && divisor.degree() < f.degree()) return divisor;
    }
    throw_no_field(state_of(f));
}

/// Sorts by degree the factors of `found`, all of which have degrees above `below`. products[i] is a multiple of
/// those up to degree below + i + 1 and of no others, and the last is a multiple of all.
void sort_by_degree(std::vector<EqualDegree>& parts, Polynomial found, std::size_t below, const ResidueRing& ring,
                    std::span<const Storage> products, const Job& job) {
    const auto degree = static_cast<std::size_t>(found.degree());
    if (degree == 0) return;
    const bool is_one_factor = degree < 2 * (below + 1);
    if (is_one_factor || products.size() == 1) {
        return parts.push_back({std::move(found), is_one_factor ? degree : below + 1});
    }
    const std::size_t half = products.size() / 2;
    const Polynomial lower = gcd(found, ring.lift(products[half - 1]), job);
    sort_by_degree(parts, lower, below, ring, products.first(half), job);
    sort_by_degree(parts, found / lower, below + half, ring, products.subspan(half), job);
}

/// How many baby steps make a giant step. Where they cost only a few p-th powers, more of them save compositions;
/// but the least factor is usually found before any giant step.
std::size_t baby_step_count(const ResidueRing& ring, Factors wanted) {
    std::size_t count = 1;
    while (2 * count * count < ring.length()) ++count;
    const bool are_cheap = !FrobeniusMap::composes(ring, 4 * ring.base()->degree(), count);
    return are_cheap && wanted == Factors::all ? std::min(3 * count, ring.length() / 2) : count;
}

} // namespace

void check_factoring_degree(const Integer& degree) {
    if (degree <= limits::factoring_degree) return;
    throw LimitExceeded{"degree " + abbreviate(degree) + " is past the limit of " +
                        std::to_string(limits::factoring_degree) + " for roots and factors, or " +
                        std::to_string(limits::binary_factoring_degree) + " over GF(2)"};
}

void check_factoring_size(const Integer& degree, const FieldState* coefficients) {
    const bool may_be_binary = coefficients == nullptr || is_gf2(*coefficients);
    if (may_be_binary && degree <= limits::binary_factoring_degree) return;
    check_factoring_degree(degree);
    if (may_be_binary) return;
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
            if (residue == state_of(f).characteristic()) throw_no_field(state_of(f));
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

Polynomial radical(const Polynomial& f, const Job& job) {
    Polynomial product = Polynomial::monomial(f.field().one());
    for (const SquarefreePower& power : squarefree_powers(f, job)) {
        product *= power.base / gcd(product, power.base, job);
    }
    return product;
}

std::vector<EqualDegree> split_by_degree(const Polynomial& f, WorkMeter& meter, const Job& job, Factors wanted) {
    if (f.degree() == 1) return {{f, 1}};
    const RingPointer ring = make_residue_ring(f);
    const std::size_t base_degree = ring->base()->degree();
    const std::size_t stride = baby_step_count(*ring, wanted);

    // An irreducible of degree d divides x^(q^j) - x^(q^i) exactly when d divides j - i.
    std::vector<Storage> babies{ring->x()};
    Storage giant = frobenius_of_x(*ring, base_degree, meter);
    if (stride > 1) {
        const FrobeniusMap baby_step{*ring, base_degree, giant, stride - 1, meter};
        for (; babies.size() < stride; baby_step.apply(giant, meter)) babies.push_back(giant);
    }
    std::optional<FrobeniusMap> giant_step;
    std::vector<Storage> products(stride, Storage{ring->stride()});

    std::vector<EqualDegree> parts;
    Polynomial rest = f;
    for (std::size_t done = 0; std::cmp_less_equal(2 * (done + 1), rest.degree()); done += stride) {
        if (done == stride) giant_step.emplace(*ring, base_degree * stride, giant, ring->length() / 2 / stride, meter);
        if (done > 0) giant_step->apply(giant, meter);
        const std::size_t count = std::min(stride, static_cast<std::size_t>(rest.degree()) / 2 - done);
        for (std::size_t i = 0; i < count; ++i) {
            ring->subtract(products[i].data(), giant.data(), babies[stride - 1 - i].data(), 1);
            if (i > 0) multiply_residue(*ring, products[i], products[i - 1], meter);
        }
        Polynomial found = gcd(rest, ring->lift(products[count - 1]), job);
        if (found.degree() == 0) continue;
        rest /= found;
        sort_by_degree(parts, std::move(found), done, *ring, std::span{products}.first(count), job);
        if (wanted == Factors::least) return parts;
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
