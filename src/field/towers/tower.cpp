// The handles to the standard towers and their levels.

#include <nimbers/field/tower.hpp>

#include <nimbers/core/errors.hpp>

#include "field/access.hpp"

namespace nimbers {

using detail::Access;

namespace {

detail::Parent standard_level(const Integer& p, const Integer& level) {
    return {detail::share_level(detail::standard_tower(p), level)};
}

bool is_standard_level(const detail::Parent& parent) noexcept {
    return !parent.whole_tower && parent.state->as_level() != nullptr &&
           parent.state->as_level()->tower().is_standard();
}

const Integer& odd_characteristic(const Integer& p) {
    if (p == 2) throw DomainError{"a DigitField needs an odd prime\nthe levels in base 2 are NimField"};
    return p;
}

const detail::LevelState& level_state(const Field& field) noexcept {
    return *Access::parent(field).state->as_level();
}

const detail::LevelState& extension_state(const TowerField& field) {
    if (field.level() == 0) throw DomainError{field.name() + " is level 0, with no level below it"};
    return level_state(field);
}

} // namespace

PrimeField::PrimeField(const detail::IntegerArgument& p) : Field{{detail::prime_state(*p)}} {}

bool PrimeField::describes(const detail::Parent& parent) noexcept {
    return !parent.whole_tower && parent.state->base() == nullptr;
}

bool TowerField::describes(const detail::Parent& parent) noexcept {
    return !parent.whole_tower && parent.state->as_level() != nullptr;
}

unsigned TowerField::level() const noexcept {
    return level_state(*this).level();
}

TowerField TowerField::subfield() const {
    return TowerField{{detail::share_level(Access::parent(*this).state, extension_state(*this).below())}};
}

Element TowerField::step() const {
    const TowerField below = subfield();
    return join(below.zero(), below.one());
}

std::pair<Element, Element> TowerField::split(const Element& a) const {
    const Element zero = subfield().zero();
    const Element whole = element(a);
    std::pair halves{zero, zero};
    level_state(*this).split(Access::data(halves.first), Access::data(halves.second), Access::data(whole));
    return halves;
}

Element TowerField::join(const Element& low, const Element& high) const {
    const TowerField below = subfield();
    const Element halves[] = {below.element(low), below.element(high)};
    Element whole = zero();
    level_state(*this).join(Access::data(whole), Access::data(halves[0]), Access::data(halves[1]));
    return whole;
}

Element TowerField::conjugate(const Element& a) const {
    const Element original = element(a);
    Element image = zero();
    extension_state(*this).conjugate(Access::data(image), Access::data(original));
    return image;
}

NimField::NimField(const detail::IntegerArgument& level) : TowerField{standard_level(2, *level)} {}

bool NimField::describes(const detail::Parent& parent) noexcept {
    return is_standard_level(parent) && parent.state->characteristic() == 2;
}

DigitField::DigitField(const detail::IntegerArgument& p, const detail::IntegerArgument& level)
    : TowerField{standard_level(odd_characteristic(*p), *level)} {}

bool DigitField::describes(const detail::Parent& parent) noexcept {
    return is_standard_level(parent) && parent.state->characteristic() != 2;
}

Tower::Tower(const detail::IntegerArgument& p) : Field{{detail::prime_state(*p), true}} {}

bool Tower::describes(const detail::Parent& parent) noexcept {
    return parent.whole_tower;
}

TowerField Tower::level(const detail::IntegerArgument& level) const {
    const detail::LevelsPointer tower{Access::parent(*this).state, &level_state(*this).tower()};
    return TowerField{{detail::share_level(tower, *level)}};
}

TowerField Tower::smallest_level(const Element& a) const {
    return TowerField{Access::parent(detail::in_smallest_level(element(a)))};
}

unsigned Tower::top_level() const noexcept {
    return level_state(*this).tower().top_level();
}

} // namespace nimbers
