#pragma once

#include <nimbers/field/tower.hpp>

namespace nimbers {

/// A level of the binary tower of Wiedemann, Fan and Paar, which Binius uses: FanPaarField{3} has 8 bits.
/// The step X_k has the label 2^(2^k), with X_0^2 = X_0 + 1 and X_k^2 = X_k * X_(k-1) + 1.
/// Its levels mix with each other, but not with the nimbers.
class FanPaarField : public TowerField {
public:
    /// Throws DomainError for a negative level, and LimitExceeded above 24.
    explicit FanPaarField(const detail::IntegerArgument& level);

private:
    friend class Field;
    explicit FanPaarField(detail::Parent parent) noexcept : TowerField{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers
