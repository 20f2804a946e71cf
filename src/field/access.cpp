#include "field/access.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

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

bool do_mix(const Parent& a, const Parent& b) noexcept {
    if (a.state->depth() < b.state->depth()) return do_mix(b, a);
    const LevelState* const level = a.state->as_level();
    return a.state->extends(*b.state) && (!b.whole_tower || (level != nullptr && level->tower().is_standard()));
}

void check_mix(const Parent& a, const Parent& b) {
    if (do_mix(a, b)) return;
    const bool alike = a.state->characteristic() == b.state->characteristic();
    const auto may_be_default = [&](const Parent& c) { return !alike && c.state->size() == 2 && !c.whole_tower; };
    throw FieldMismatch{"elements of " + Access::field(a).name() + " and " + Access::field(b).name() + " do not mix" +
                        (alike ? "\nmove one into the other's field with embed" : ": their characteristics differ") +
                        (may_be_default(a) || may_be_default(b)
                             ? "\na default Element is the zero of GF(2): start from field.zero()"
                             : "")};
}

Parent common_parent(const Parent& a, const Parent& b) {
    check_mix(a, b);
    return {a.state->depth() >= b.state->depth() ? a.state : b.state, a.whole_tower || b.whole_tower};
}

bool repack(const FieldState& to, FieldState::Out out, const FieldState& from, FieldState::In a, std::size_t count) {
    if (to.extends(from)) {
        &to == &from ? to.copy(out, a, count) : to.include(out, from, a, count);
        return true;
    }
    if (from.base() == nullptr) return false;
    const FieldState& base = *from.base();
    Storage lower{count * base.stride()};
    for (std::size_t i = 0; i < count; ++i) {
        if (!from.descend(lower.data() + i * base.stride(), a + i * from.stride())) return false;
    }
    return repack(to, out, base, lower.data(), count);
}

Element in_smallest_level(const Element& a) {
    Element low = a;
    Access::parent(low).whole_tower = false;
    while (state_of(low).base() != nullptr) {
        Element next = Access::zero({state_of(low).share_base(Access::parent(low).state)});
        if (!state_of(low).descend(Access::data(next), Access::data(low))) break;
        low = std::move(next);
    }
    return low;
}

StatePointer least_base(StatePointer field, std::size_t degree) {
    while (field->base() != nullptr && field->base()->degree() % degree == 0) field = field->share_base(field);
    return field;
}

Element raise_to(const Parent& parent, const Element& a) {
    Element raised = Access::zero(parent);
    repack(*parent.state, Access::data(raised), state_of(a), Access::data(a));
    return raised;
}

std::size_t checked_subfield_degree(const Field& field, const Integer& degree, std::string_view what) {
    const std::size_t whole = finite_state(field, what)->degree();
    if (degree <= 0 || Integer{whole} % degree != 0) {
        throw DomainError{field.name() + " has no subfield of degree " + abbreviate(degree) +
                          "\nthe degree of a subfield divides " + std::to_string(whole)};
    }
    return low_word(degree);
}

std::size_t degree_as_subfield(const Field& field, const Field& subfield) {
    if (subfield.characteristic() != field.characteristic()) {
        throw FieldMismatch{subfield.name() + " is no subfield of " + field.name() + ": their characteristics differ"};
    }
    return finite_state(subfield, "a trace or a norm")->degree();
}

Element one_level_up(const Element& a) {
    const Parent& parent = Access::parent(a);
    const LevelState& level = *parent.state->as_level();
    return raise_to({share_level(parent.state, level.tower().level(level.level() + 1)), parent.whole_tower}, a);
}

} // namespace nimbers::detail
