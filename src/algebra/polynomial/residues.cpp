#include "algebra/polynomial/residues.hpp"

#include "core/power.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// How many powers of the inner polynomial a composition tabulates.
std::size_t composition_block(const Residues& ring, std::size_t uses) {
    constexpr std::size_t table_bytes = std::size_t{1} << 27;
    const std::size_t most = std::min(ring.degree(), table_bytes / (ring.degree() * ring.state()->stride()));
    std::size_t block = 1;
    while (block < most && block * block < ring.degree() * uses) ++block;
    return block;
}

} // namespace

Residues::Residues(const Polynomial& modulus, WorkMeter& meter)
    : state_{packed_of(modulus).state()}, divisor_{packed_of(modulus), SIZE_MAX},
      product_work_{3 * product_work(*state_, degree(), degree())}, meter_{&meter} {}

Polynomial Residues::x() const {
    Packed x{state_, 2};
    state_->set_one(x.at(1));
    divisor_.reduce(x);
    return ArrayAccess::polynomial(std::move(x));
}

Polynomial Residues::multiply(const Polynomial& a, const Polynomial& b) const {
    meter_->add(product_work_ + 1);
    Packed product = convolve(packed_of(a), packed_of(b));
    divisor_.reduce(product);
    return ArrayAccess::polynomial(std::move(product));
}

Polynomial Residues::power(const Polynomial& a, const Integer& exponent) const {
    if (exponent.is_zero()) return Polynomial::monomial(a.field().one());
    return positive_power(
        a, limbs(exponent), [&](Polynomial& b, const Polynomial& c) { b = multiply(b, c); },
        [&](Polynomial& b) { b = multiply(b, b); });
}

Polynomial Residues::frobenius_of_x(std::size_t steps) const {
    const Integer p{state_->characteristic()};
    if (steps == 1) return power(x(), p);
    const Polynomial half = frobenius_of_x(steps / 2);
    const Polynomial doubled = FrobeniusMap{*this, steps / 2, half, 1}(half);
    return steps % 2 == 0 ? doubled : power(doubled, p);
}

Polynomial Residues::trace(const Polynomial& a, std::size_t terms) const {
    const Integer p{state_->characteristic()};
    Polynomial sum = a;
    if (!FrobeniusMap::composes(*this, terms / 4, 1)) {
        for (std::size_t taken = 1; taken < terms; ++taken) sum = power(sum, p) + a;
        return sum;
    }
    // `sum` has `taken` terms, and `image` is x^(p^taken).
    Polynomial image = power(x(), p);
    const auto twice = [&](std::size_t taken) {
        const bool is_last = taken == terms / 2;
        const FrobeniusMap shift{*this, taken, image, is_last ? 1U : 2U};
        sum += shift(sum);
        if (!is_last) image = shift(image);
    };
    count_by_doubling(terms, twice, [&](std::size_t) {
        sum = power(sum, p) + a;
        image = power(image, p);
    });
    return sum;
}

bool FrobeniusMap::composes(const Residues& ring, std::size_t steps, std::size_t uses) {
    // Costs in half products modulo the polynomial.
    const Word p = ring.state()->characteristic();
    const std::size_t one_step = p == 2 ? 1 : 2 * static_cast<std::size_t>(std::bit_width(p) + std::popcount(p) - 2);
    const std::size_t block = composition_block(ring, uses);
    return steps * one_step > 2 * (block / uses + ring.degree() / block + 1);
}

FrobeniusMap::FrobeniusMap(const Residues& ring, std::size_t steps, const Polynomial& image, std::size_t uses)
    : ring_{&ring}, steps_{steps}, block_power_{Polynomial::monomial(image.field().one())} {
    if (!composes(ring, steps, uses)) return;
    block_ = composition_block(ring, uses);
    Packed table{ring.state(), block_ * ring.degree()};
    for (std::size_t i = 0; i < block_; ++i) {
        const Packed& row = packed_of(block_power_);
        ring.state()->copy(table.at(i * ring.degree()), row.at(0), row.size());
        block_power_ = ring.multiply(block_power_, image);
    }
    powers_.emplace(std::move(table), block_, ring.degree());
}

Polynomial FrobeniusMap::operator()(Polynomial a) const {
    const FieldState& field = *ring_->state();
    if (!powers_) {
        const Integer p{field.characteristic()};
        for (std::size_t step = 0; step < steps_; ++step) a = ring_->power(a, p);
        return a;
    }
    Packed conjugated = packed_of(a);
    if (const std::size_t steps = steps_ % field.degree(); steps != 0) {
        field.frobenius(conjugated.at(0), conjugated.at(0), steps, conjugated.size());
    }
    const std::size_t blocks = (conjugated.size() + block_ - 1) / block_;
    conjugated.resize(blocks * block_);
    const Packed values = powers_->multiply(conjugated.at(0), blocks, ring_->meter());

    Polynomial result{a.field()};
    for (std::size_t i = blocks; i-- > 0;) {
        result = ring_->multiply(result, block_power_) +
                 ArrayAccess::polynomial(slice(values, i * ring_->degree(), ring_->degree()));
    }
    return result;
}

} // namespace nimbers::detail
