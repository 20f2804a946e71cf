#pragma once

// Powers in a ring of residues, above all those by powers of p.

#include "algebra/matrix/right_factor.hpp"
#include "algebra/polynomial/product.hpp"
#include "algebra/polynomial/residue_ring.hpp"

#include <optional>

namespace nimbers::detail {

/// Replaces a by a * b.
void multiply_residue(const ResidueRing& ring, Storage& a, const Storage& b, WorkMeter& meter);

/// For a positive exponent.
Storage power_of_residue(const ResidueRing& ring, const Storage& a, std::span<const Word> exponent, WorkMeter& meter);

/// x^(p^steps). Costs a number of compositions that is logarithmic in `steps`.
Storage frobenius_of_x(const ResidueRing& ring, std::size_t steps, WorkMeter& meter);

/// a + a^p + a^(p^2) + ..., to this many terms, at least one. Costs about twice as much.
Storage partial_trace(const ResidueRing& ring, const Storage& a, std::size_t terms, WorkMeter& meter);

/// The map from a to a^(p^steps) in a ring of residues. That is a with its coefficients conjugated, taken at
/// x^(p^steps); so where `steps` powers would cost more, it composes by the method of Brent and Kung.
class FrobeniusMap {
public:
    /// `image` is x^(p^steps), and `uses` roughly how often the map will be applied.
    FrobeniusMap(const ResidueRing& ring, std::size_t steps, const Storage& image, std::size_t uses, WorkMeter& meter);

    void apply(Storage& a, WorkMeter& meter) const;

    /// Whether such a map would compose, and the memory that it would then take.
    static bool composes(const ResidueRing& ring, std::size_t steps, std::size_t uses);
    static std::size_t table_bytes(const ResidueRing& ring, std::size_t uses);

private:
    const ResidueRing* ring_;
    std::size_t steps_;
    std::size_t block_ = 0;
    std::optional<RightFactor> powers_; ///< The first block_ powers of the image, one a row.
    Storage block_power_;               ///< The next.
};

} // namespace nimbers::detail
