#pragma once

#include <nimbers/algebra/polynomial.hpp>

#include <cstdint>

namespace nimbers::detail {

enum class Wanted : std::uint8_t { irreducible, primitive };

/// The monic polynomials of one degree n in order, from x^n + x on; the binomials are passed over because, for some
/// large p, none of them is irreducible.
///
/// Over a large field whole families are reducible: x^2 + x + c for every nimber c below 2^63 in GF(2^64), and there
/// x^4 + b x + c for all b and c. So runs of candidates are skipped, but only where a theorem excludes them all.
class Candidates {
public:
    Candidates(const Field& field, std::size_t degree, Wanted wanted);

    Polynomial current() const { return Polynomial{coefficients_}; }
    void advance();
    /// If the current one starts a run that is excluded, moves to the last of that run and returns true.
    bool skip(const Job& job);

private:
    bool skip_subfield(std::size_t place);
    bool skip_projective();
    bool skip_by_binary_parity(const Job& job);
    bool skip_by_odd_parity(const Job& job);
    bool skip_by_trace(const Element& weight, const Element& excluded, const Job& job);
    /// Skips all that differ from the current one only in the lowest `count` coefficients.
    bool skip_places(std::size_t count);

    Field field_;
    std::size_t degree_;
    Wanted wanted_;
    FieldArray coefficients_;
    std::size_t tail_; ///< The degree of the rest after x^n, or 0.
};

} // namespace nimbers::detail
