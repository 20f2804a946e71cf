#include "algebra/polynomial/residue_ring.hpp"

#include "algebra/bits.hpp"
#include "algebra/polynomial/frobenius_map.hpp"

namespace nimbers::detail {
namespace {

/// The memory of the tables that one ring keeps for its Frobenius powers.
constexpr std::size_t kept_frobenius_bytes = std::size_t{1} << 26;

} // namespace

ResidueRing::ResidueRing(const Polynomial& modulus, std::size_t stride, std::string name)
    : FieldState{state_of(modulus).characteristic(),
                 state_of(modulus).degree() * static_cast<std::size_t>(modulus.degree()), stride,
                 parent_of(entries_of(modulus)).state},
      modulus_{modulus}, length_{static_cast<std::size_t>(modulus.degree())}, name_{std::move(name)},
      frobenius_maps_{kept_frobenius_bytes} {}

Storage ResidueRing::residue(const Polynomial& f) const {
    if (f.degree() >= modulus_.degree()) return residue(f % modulus_);
    Storage a{stride()};
    pack(a.data(), Expanded{entries_of(f)}.packed().at(0), entries_of(f).size());
    return a;
}

Polynomial ResidueRing::lift(const Storage& a) const {
    Packed coefficients = Packed::for_overwrite(coefficient_field(), length_);
    unpack(coefficients.at(0), a.data());
    return ArrayAccess::polynomial(std::move(coefficients));
}

Storage ResidueRing::x() const {
    return residue(Polynomial::x(modulus_.field()));
}

void ResidueRing::frobenius(Out out, In a, std::size_t steps, std::size_t count) const {
    constexpr std::size_t expected_uses = 16; // Enough for a full table in a short ring; a long one keeps it smaller.
    const std::size_t bytes = FrobeniusMap::table_bytes(*this, expected_uses);
    if (bytes > kept_frobenius_bytes || !FrobeniusMap::composes(*this, steps, 1)) {
        return FieldState::frobenius(out, a, steps, count);
    }
    const Job unwatched;
    WorkMeter meter{unwatched, "a Frobenius power"};
    const auto make = [&] {
        return std::make_shared<FrobeniusMap>(*this, steps, frobenius_of_x(*this, steps, meter), expected_uses, meter);
    };
    const auto map = frobenius_maps_.get(steps, make, bytes);
    Storage value{stride()};
    for (std::size_t at = 0; at < count * stride(); at += stride()) {
        copy(value.data(), a + at);
        map->apply(value, meter);
        copy(out + at, value.data());
    }
}

void ResidueRing::fold_conjugates(Out out, In a, std::size_t subfield_degree, Operation combine,
                                  std::size_t count) const {
    const FieldState& scalars = *base();
    if (combine != &FieldState::add || scalars.degree() % subfield_degree != 0) {
        return FieldState::fold_conjugates(out, a, subfield_degree, combine, count);
    }
    // f' / f is the sum of 1 / (x - r) over the roots r, so its coefficient of 1 / x^(k + 1) is the trace of x^k.
    const Packed& traces = traces_.get([&] {
        Packed series =
            packed_of(derivative(modulus_) * Polynomial::monomial(modulus_.field().one(), length_) / modulus_);
        series.resize(length_);
        Packed lowest_first = Packed::for_overwrite(coefficient_field(), length_);
        reverse_elements(scalars, lowest_first.at(0), series.at(0), length_);
        return lowest_first;
    });
    PackedScratch coefficients{scalars, length_};
    PackedScratch folded{scalars, count};
    for (std::size_t i = 0; i < count; ++i) {
        unpack(coefficients.at(0), a + i * stride());
        scalars.dot(folded.at(i), coefficients.at(0), traces.at(0), length_);
    }
    scalars.fold_conjugates(folded.at(0), folded.at(0), subfield_degree, combine, count);
    include(out, scalars, folded.at(0), count);
}

RingPointer make_residue_ring(const Polynomial& modulus, std::string name) {
    return (is_gf2(state_of(modulus)) ? make_binary_residues : make_coefficient_residues)(modulus, std::move(name));
}

} // namespace nimbers::detail
