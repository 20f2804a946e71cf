#pragma once

#include <nimbers/field/field.hpp>

#include <utility>

namespace nimbers {

/// One level of a tower: the labels below p^(2^level), a quadratic extension of the level below.
/// Level 0 has nothing below it, so there subfield, step, split, join and conjugate throw DomainError.
class TowerField : public Field {
public:
    [[nodiscard]] unsigned level() const noexcept;
    /// The level below.
    [[nodiscard]] TowerField subfield() const;
    /// The element that this level adjoins to the one below; its label is the size of that one.
    [[nodiscard]] Element step() const;

    /// The elements (low, high) of subfield() with a = low + high * step().
    [[nodiscard]] std::pair<Element, Element> split(const Element& a) const;
    /// low + high * step(), for elements of subfield().
    [[nodiscard]] Element join(const Element& low, const Element& high) const;
    /// The image of `a` under the automorphism that fixes subfield() and nothing more.
    [[nodiscard]] Element conjugate(const Element& a) const;

protected:
    explicit TowerField(detail::Parent parent) noexcept : Field{std::move(parent)} {}

private:
    friend class Field;
    friend class Tower;
    static bool describes(const detail::Parent& parent) noexcept;
};

/// Conway's nimbers below 2^(2^level): NimField{3} is GF(256).
class NimField : public TowerField {
public:
    /// Throws DomainError for a negative level, and LimitExceeded above 24.
    explicit NimField(const detail::IntegerArgument& level);

private:
    friend class Field;
    explicit NimField(detail::Parent parent) noexcept : TowerField{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

/// The labels below p^(2^level) for an odd prime p: DigitField{3, 2} is GF(81), with ter-sum and ter-product.
class DigitField : public TowerField {
public:
    /// Throws DomainError unless p is an odd prime, and LimitExceeded from 2^32 on or above the top level.
    DigitField(const detail::IntegerArgument& p, const detail::IntegerArgument& level);

private:
    friend class Field;
    explicit DigitField(detail::Parent parent) noexcept : TowerField{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

/// All levels of the tower in base p at once: every natural number within the limits is a label.
class Tower : public Field {
public:
    /// Throws DomainError unless p is prime, and LimitExceeded unless it is below 2^32.
    explicit Tower(const detail::IntegerArgument& p);

    /// One level. Throws LimitExceeded above top_level().
    [[nodiscard]] TowerField level(const detail::IntegerArgument& level) const;
    /// The least level that holds `a`. Throws FieldMismatch if this tower does not.
    [[nodiscard]] TowerField smallest_level(const Element& a) const;
    /// The largest level whose labels all fit in limits::label_bits.
    [[nodiscard]] unsigned top_level() const noexcept;

private:
    friend class Field;
    explicit Tower(detail::Parent parent) noexcept : Field{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers
