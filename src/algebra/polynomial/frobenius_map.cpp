#include "algebra/polynomial/frobenius_map.hpp"

#include "core/power.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace nimbers::detail {
namespace {

/// How many powers of the inner polynomial a composition tabulates.
std::size_t composition_block(const ResidueRing& ring, std::size_t uses) {
    constexpr std::size_t most_bytes = std::size_t{1} << 27;
    const std::size_t most = std::min(ring.length(), most_bytes / (ring.length() * ring.base()->stride()));
    const auto balanced = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(ring.length() * uses))));
    return std::max<std::size_t>(std::min(balanced, most), 1);
}

void square_residue(const ResidueRing& ring, Storage& a, WorkMeter& meter) {
    meter.add(ring.square_cost() + 1);
    ring.square(a.data(), a.data(), 1);
}

/// Takes the p-th power `steps` times.
void raise_by_steps(const ResidueRing& ring, Storage& a, std::size_t steps, WorkMeter& meter) {
    const Word p = ring.characteristic();
    for (; steps != 0; --steps) {
        if (p == 2) {
            square_residue(ring, a, meter);
        } else {
            a = power_of_residue(ring, a, {&p, 1}, meter);
        }
    }
}

} // namespace

void multiply_residue(const ResidueRing& ring, Storage& a, const Storage& b, WorkMeter& meter) {
    meter.add(ring.product_cost() + 1);
    ring.multiply_one(a.data(), a.data(), b.data());
}

Storage power_of_residue(const ResidueRing& ring, const Storage& a, std::span<const Word> exponent, WorkMeter& meter) {
    return positive_power(
        a, exponent, [&](Storage& b, const Storage& c) { multiply_residue(ring, b, c, meter); },
        [&](Storage& b) { square_residue(ring, b, meter); });
}

Storage frobenius_of_x(const ResidueRing& ring, std::size_t steps, WorkMeter& meter) {
    const bool halves = FrobeniusMap::composes(ring, steps / 2, 1);
    Storage image = halves ? frobenius_of_x(ring, steps / 2, meter) : ring.x();
    if (halves) FrobeniusMap{ring, steps / 2, image, 1, meter}.apply(image, meter);
    raise_by_steps(ring, image, halves ? steps % 2 : steps, meter);
    return image;
}

Storage partial_trace(const ResidueRing& ring, const Storage& a, std::size_t terms, WorkMeter& meter) {
    Storage sum = a;
    const auto add_term = [&] {
        raise_by_steps(ring, sum, 1, meter);
        ring.add(sum.data(), sum.data(), a.data(), 1);
    };
    if (!FrobeniusMap::composes(ring, terms / 4, 1)) {
        for (std::size_t taken = 1; taken < terms; ++taken) add_term();
        return sum;
    }
    // `sum` has `taken` terms, and `image` is x^(p^taken).
    Storage image = frobenius_of_x(ring, 1, meter);
    const auto twice = [&](std::size_t taken) {
        const bool is_last = taken == terms / 2;
        const FrobeniusMap shift{ring, taken, image, is_last ? 1U : 2U, meter};
        Storage later = sum;
        shift.apply(later, meter);
        ring.add(sum.data(), sum.data(), later.data(), 1);
        if (!is_last) shift.apply(image, meter);
    };
    count_by_doubling(terms, twice, [&](std::size_t) {
        add_term();
        raise_by_steps(ring, image, 1, meter);
    });
    return sum;
}

bool FrobeniusMap::composes(const ResidueRing& ring, std::size_t steps, std::size_t uses) {
    const Word p = ring.characteristic();
    const DoubleWord one_step = DoubleWord{ring.square_cost()} * (std::bit_width(p) - 1) +
                                DoubleWord{ring.product_cost()} * static_cast<Word>(std::popcount(p) - 1);
    const std::size_t block = composition_block(ring, uses);
    return steps * one_step > DoubleWord{ring.product_cost()} * (block / uses + ring.length() / block + 1);
}

std::size_t FrobeniusMap::table_bytes(const ResidueRing& ring, std::size_t uses) {
    return composition_block(ring, uses) * ring.length() * ring.base()->stride();
}

FrobeniusMap::FrobeniusMap(const ResidueRing& ring, std::size_t steps, const Storage& image, std::size_t uses,
                           WorkMeter& meter)
    : ring_{&ring}, steps_{steps}, block_power_{ring.stride()} {
    if (!composes(ring, steps, uses)) return;
    block_ = composition_block(ring, uses);
    Packed table = Packed::for_overwrite(ring.coefficient_field(), block_ * ring.length());
    ring.set_one(block_power_.data());
    for (std::size_t i = 0; i < block_; ++i) {
        ring.unpack(table.at(i * ring.length()), block_power_.data());
        multiply_residue(ring, block_power_, image, meter);
    }
    powers_.emplace(std::move(table), block_, ring.length());
}

void FrobeniusMap::apply(Storage& a, WorkMeter& meter) const {
    if (!powers_) return raise_by_steps(*ring_, a, steps_, meter);
    const FieldState& base = *ring_->base();
    const std::size_t length = ring_->length();
    const std::size_t blocks = (length + block_ - 1) / block_;
    Packed conjugated{ring_->coefficient_field(), blocks * block_};
    ring_->unpack(conjugated.at(0), a.data());
    if (const std::size_t steps = steps_ % base.degree(); steps != 0) {
        base.frobenius(conjugated.at(0), conjugated.at(0), steps, length);
    }
    const Packed values = powers_->multiply(conjugated.at(0), blocks, meter);

    ring_->pack(a.data(), values.at((blocks - 1) * length), length);
    Storage value{ring_->stride()};
    for (std::size_t i = blocks - 1; i-- > 0;) {
        multiply_residue(*ring_, a, block_power_, meter);
        ring_->pack(value.data(), values.at(i * length), length);
        ring_->add(a.data(), a.data(), value.data(), 1);
    }
}

} // namespace nimbers::detail
