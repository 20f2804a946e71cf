#pragma once

// Arithmetic modulo one polynomial over a finite field.

#include "algebra/polynomial/divisor.hpp"
#include "algebra/polynomial/product.hpp"

#include <optional>

namespace nimbers::detail {

/// The ring of polynomials modulo one of positive degree. Operands are over its field and already reduced.
class Residues {
public:
    Residues(const Polynomial& modulus, WorkMeter& meter);

    const StatePointer& state() const noexcept { return state_; }
    std::size_t degree() const noexcept { return divisor_.degree(); }
    WorkMeter& meter() const noexcept { return *meter_; }

    Polynomial x() const;
    Polynomial multiply(const Polynomial& a, const Polynomial& b) const;
    /// For a natural number.
    Polynomial power(const Polynomial& a, const Integer& exponent) const;

    /// x^(p^steps), for at least one step. Costs a number of compositions that is logarithmic in `steps`.
    Polynomial frobenius_of_x(std::size_t steps) const;
    /// a + a^p + a^(p^2) + ..., to this many terms, at least one. Costs about twice as much.
    Polynomial trace(const Polynomial& a, std::size_t terms) const;

private:
    StatePointer state_;
    Divisor divisor_;
    Word product_work_;
    WorkMeter* meter_;
};

/// The map from a to a^(p^steps) in a ring of residues. That is a with its coefficients conjugated, taken at
/// x^(p^steps); so where `steps` powers would cost more, it composes by the method of Brent and Kung.
class FrobeniusMap {
public:
    /// `image` is x^(p^steps), and `uses` roughly how often the map will be applied.
    FrobeniusMap(const Residues& ring, std::size_t steps, const Polynomial& image, std::size_t uses);

    Polynomial operator()(Polynomial a) const;

    /// Whether such a map would compose.
    static bool composes(const Residues& ring, std::size_t steps, std::size_t uses);

private:
    const Residues* ring_;
    std::size_t steps_;
    std::size_t block_ = 0;
    std::optional<RightFactor> powers_; ///< The first block_ powers of the image, one a row.
    Polynomial block_power_;            ///< The next.
};

} // namespace nimbers::detail
