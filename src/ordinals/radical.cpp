#include "ordinals/radical.hpp"

#include <nimbers/algebra/elements.hpp>

#include "algebra/polynomial/product.hpp"
#include "core/power.hpp"

#include <random>

namespace nimbers::detail {
namespace {

/// The memory of the Frobenius tables that one step keeps.
constexpr std::size_t kept_table_bytes = std::size_t{1} << 25;

Element random_scalar(const Field& field, std::mt19937_64& random) {
    std::vector<Word> words(gf2::words_for(field.degree()));
    for (Word& word : words) word = random();
    return field.element(from_limbs(words) >> (64 * words.size() - field.degree()));
}

} // namespace

RingPointer residues_modulo(gf2::ConstWords f) {
    return make_residue_ring(ArrayAccess::polynomial({{prime_state(2)}, {f.begin(), f.end()}, 64 * f.size()}));
}

PowerBasis::PowerBasis(const Element& g, std::size_t degree, const Job& job) {
    std::vector<Integer> powers;
    powers.reserve(degree);
    Element power = g.field().one();
    for (; powers.size() < degree; power *= g) {
        if (powers.size() % 64 == 0) checkpoint(job, "making a basis", powers.size(), degree);
        powers.push_back(power.label());
    }
    labels = make_linear_map(2, state_of(g).degree(), powers);
    const Integer modulus = (Integer{1} << degree) + labels->left_inverse(job).apply(power.label());
    field = residues_modulo(limbs(modulus));
}

Element PowerBasis::rewrite(const Element& a) const {
    Element rewritten = Access::zero({field});
    field->encode(Access::data(rewritten), labels->left_inverse().apply(a.label()));
    return rewritten;
}

Packed first_powers(const Element& a, std::size_t count) {
    const FieldState& field = state_of(a);
    Packed powers = Packed::for_overwrite(Access::parent(a).state, count);
    field.set_one(powers.at(0));
    for (std::size_t i = 1; i < count; ++i) field.multiply_one(powers.at(i), powers.at(i - 1), Access::data(a));
    return powers;
}

gf2::Matrix rows_of(const Packed& elements) {
    const FieldState& field = *elements.state();
    gf2::Matrix rows{elements.size(), field.degree()};
    for (std::size_t i = 0; i < rows.rows(); ++i) field.copy(reinterpret_cast<Out>(rows[i].data()), elements.at(i));
    return rows;
}

Packed elements_of(const StatePointer& field, const gf2::Matrix& rows) {
    Packed elements = Packed::for_overwrite(field, rows.rows());
    for (std::size_t i = 0; i < rows.rows(); ++i) field->copy(elements.at(i), reinterpret_cast<In>(rows[i].data()));
    return elements;
}

Radical::Radical(Element radicand, PrimePower index)
    : radicand_{std::move(radicand)}, index_{index},
      is_flat_{as_residue_ring(*scalars()) != nullptr && radicand_.label() == 2}, tables_{kept_table_bytes} {}

void Radical::fold(Out coefficients, std::size_t count) const {
    const std::size_t q = index_.power;
    if (count <= q) return;
    scalars()->add_scaled(coefficients, Access::data(radicand_), coefficients + q * scalars()->stride(), count - q);
}

Packed Radical::product(const Packed& a, const Packed& b) const {
    Packed whole = Packed::for_overwrite(scalars(), a.size() + b.size() - 1);
    convolve(scalars(), whole.at(0), a.at(0), a.size(), b.at(0), b.size());
    fold(whole.at(0), whole.size());
    whole.resize(std::min<std::size_t>(whole.size(), index_.power));
    return whole;
}

Packed Radical::product_of_conjugates(const Packed& a, std::size_t count,
                                      const std::function<Packed(const Packed&, std::size_t)>& conjugate) const {
    Packed result = a;
    count_by_doubling(
        count, [&](std::size_t taken) { result = product(result, conjugate(result, taken)); },
        [&](std::size_t taken) { result = product(result, conjugate(a, taken)); });
    return result;
}

void Radical::multiply(Monomial& a, const Monomial& b) const {
    a.coefficient = &a == &b ? square(a.coefficient) : a.coefficient * b.coefficient;
    a.exponent += b.exponent;
    if (a.exponent < index_.power) return;
    a.exponent -= index_.power;
    a.coefficient *= radicand_;
}

/// y^(2^steps). If that is c y^e, then twice the steps give c^(2^steps) (c y^e)^e, so no long exponent is needed.
Radical::Monomial Radical::frobenius_of_y(std::size_t steps) const {
    if (steps <= 1 || scalars()->degree() <= short_scalars) {
        const Integer exponent = powm(Integer{2}, steps, (scalars()->size() - 1) * index_.power);
        return {pow(radicand_, exponent / index_.power), residue(exponent, index_.power)};
    }
    // After any number of periods e is 1, which saves the power.
    const std::size_t period = order_of_two(index_.prime) * (index_.power / index_.prime);
    const std::size_t unit = steps > period && steps % period == 0 ? period : 1;
    const Monomial first = frobenius_of_y(unit);
    Monomial image = first;
    const auto times = [this](Monomial& a, const Monomial& b) { multiply(a, b); };
    const auto square = [this](Monomial& a) { multiply(a, a); };
    const auto go_on = [&](const Monomial& image_of_y, std::size_t further) {
        const Word exponent = image.exponent;
        const Element conjugate = nimbers::frobenius(image.coefficient, further);
        image = positive_power(image_of_y, {&exponent, 1}, times, square);
        image.coefficient *= conjugate;
    };
    count_by_doubling(
        steps / unit, [&](std::size_t taken) { go_on(image, taken * unit); },
        [&](std::size_t) { unit == 1 ? square(image) : go_on(first, unit); });
    return image;
}

Radical::FrobeniusTable Radical::frobenius_table(std::size_t steps) const {
    const Monomial image = frobenius_of_y(steps);
    FrobeniusTable table{Packed{scalars(), index_.power}, image.exponent, {}};
    Monomial power{radicand_.field().one(), 0};
    for (std::size_t i = 0; i < index_.power; ++i, multiply(power, image)) table.factors.set(i, power.coefficient);
    // The q-th power of the image of y is that of the radicand.
    if (is_flat_) table.conjugates = rows_of(first_powers(power.coefficient, scalars()->degree()));
    return table;
}

Packed Radical::frobenius(Packed a, std::size_t steps) const {
    const FieldState& field = *scalars();
    const std::size_t q = index_.power;
    const auto table = tables_.get(
        steps, [&] { return std::make_shared<FrobeniusTable>(frobenius_table(steps)); },
        (q + (is_flat_ ? field.degree() : 0)) * field.stride());
    if (const std::size_t inner = steps % field.degree(); inner != 0 && is_flat_) {
        a = elements_of(scalars(), gf2::product(rows_of(a), table->conjugates));
    } else if (inner != 0) {
        field.frobenius(a.at(0), a.at(0), inner, a.size());
    }
    field.multiply(a.at(0), a.at(0), table->factors.at(0), a.size());
    Packed image{scalars(), q};
    for (std::size_t i = 0; i < a.size(); ++i) field.copy(image.at(i * table->multiplier % q), a.at(i));
    return image;
}

/// The trace of factor * y down to GF(2^(q * degree)), over y. The automorphisms of that field multiply y by scalars,
/// as q divides 2^(q * degree) - 1, so this is a scalar.
Element Radical::trace_of_multiple(const Element& factor, std::size_t degree, const Job& job) const {
    const std::size_t steps = degree * index_.power, count = scalars()->degree() / degree;
    if (count == 1) return factor;
    // The first conjugates of factor * y add up to sum * y, and the next conjugate of y is ratio * y.
    struct Partial {
        Element sum, ratio;
    };
    checkpoint(job, "taking a trace", 0, std::bit_width(count));
    const Partial first{factor, frobenius_of_y(steps).coefficient};
    Partial partial = first;
    const auto put_after = [&](const Partial& before, std::size_t taken) {
        const auto moved = [&](const Element& a) { return nimbers::frobenius(a, taken * steps) * before.ratio; };
        partial = {before.sum + moved(partial.sum), moved(partial.ratio)};
    };
    const auto twice = [&](std::size_t taken) {
        checkpoint(job, "taking a trace", std::bit_width(taken), std::bit_width(count));
        put_after(partial, taken);
    };
    count_by_doubling(count, twice, [&](std::size_t) { put_after(first, 1); });
    return partial.sum;
}

// Any such trace has its q-th power both among the scalars and in GF(2^(q * degree)), and so in GF(2^degree).
Radical::Generator Radical::generator_over(std::size_t degree, const Job& job) const {
    const Field field = radicand_.field();
    std::mt19937_64 random;
    for (int tried = 0; tried < hopeless_tries; ++tried) {
        const bool keeps_y = tried == 0 && degree == field.degree();
        Element factor = keeps_y ? field.one() : trace_of_multiple(random_scalar(field, random), degree, job);
        Element power = pow(factor, index_.power) * radicand_;
        if (nimbers::degree(power) == degree) return {std::move(factor), std::move(power)};
    }
    throw_no_field(*scalars());
}

} // namespace nimbers::detail
