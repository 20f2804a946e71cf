#include "field/access.hpp"

#include <nimbers/core/errors.hpp>

namespace nimbers::detail {

Field Access::field(Parent parent) {
    if (parent.whole_tower) parent.state = share_level(parent.state, parent.state->as_level()->tower().level(0));
    return Field{std::move(parent)};
}

const StatePointer& finite_state(const Field& field, std::string_view what) {
    const Parent& parent = Access::parent(field);
    if (parent.whole_tower) {
        const unsigned example = field.characteristic() == 2 ? 3 : field.characteristic() == 3 ? 2 : 1;
        throw DomainError{std::string{what} + " needs a fixed field, and " + field.name() +
                          " is a whole tower\nchoose one level, such as " +
                          parent.state->as_level()->tower().level(example).name()};
    }
    return parent.state;
}

Element unpack(Parent parent, FieldState::In value) {
    Element a = Access::zero(std::move(parent));
    state_of(a).copy(Access::data(a), value);
    return a;
}

std::optional<Word> word_label(const Element& a) {
    if (!state_of(a).has_word_labels()) return std::nullopt;
    Word label = 0;
    state_of(a).decode_words(&label, Access::data(a), 1);
    return label;
}

bool is_one(const Element& a) {
    const FieldState& field = state_of(a);
    Storage one{field.stride()};
    field.set_one(one.data());
    return field.equal(one.data(), Access::data(a));
}

bool are_related(const FieldState& a, const FieldState& b) noexcept {
    if (&a == &b) return true;
    return a.as_level() != nullptr && b.as_level() != nullptr && &a.as_level()->tower() == &b.as_level()->tower();
}

Parent common_parent(const Parent& a, const Parent& b) {
    if (!are_related(*a.state, *b.state)) {
        const bool alike = a.state->characteristic() == b.state->characteristic();
        const FieldState* const bits = &nim_levels().level(0);
        const bool may_be_default =
            (a.state.get() == bits && !a.whole_tower) || (b.state.get() == bits && !b.whole_tower);
        throw FieldMismatch{
            "elements of " + Access::field(a).name() + " and " + Access::field(b).name() + " do not mix" +
            (alike ? "\nmove one into the other's field with embed" : ": their characteristics differ") +
            (may_be_default ? "\na default Element is the zero of GF(2): start from field.zero()" : "")};
    }
    return {a.state->degree() >= b.state->degree() ? a.state : b.state, a.whole_tower || b.whole_tower};
}

Element lower_toward(const Element& a, unsigned floor) {
    Element low = a;
    Access::parent(low).whole_tower = false;
    for (const LevelState* level = state_of(a).as_level(); level != nullptr && level->level() > floor;) {
        const LevelState& below = level->below();
        Element next = Access::zero({share_level(Access::parent(a).state, below)});
        Storage high{below.stride()};
        level->split(Access::data(next), high.data(), Access::data(low));
        if (!below.is_zero(high.data())) break;
        low = std::move(next);
        level = &below;
    }
    return low;
}

Element raise_to(const Parent& parent, const Element& a) {
    if (parent.state.get() == &state_of(a)) return unpack(parent, Access::data(a));
    Element raised = Access::zero(parent);
    parent.state->as_level()->include(Access::data(raised), *state_of(a).as_level(), Access::data(a));
    return raised;
}

Element one_level_up(const Element& a) {
    const Parent& parent = Access::parent(a);
    const LevelState& level = *parent.state->as_level();
    return raise_to({share_level(parent.state, level.tower().level(level.level() + 1)), parent.whole_tower}, a);
}

} // namespace nimbers::detail
