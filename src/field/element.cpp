// The operators of Element: bringing two operands into one field, and comparing them.

#include <nimbers/field/element.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

#include "field/access.hpp"

namespace nimbers {

using detail::Access;
using detail::FieldState;
using detail::state_of;

namespace {

constexpr auto add_packed = [](const FieldState& field, FieldState::Out out, FieldState::In a, FieldState::In b) {
    field.add(out, a, b, 1);
};
constexpr auto subtract_packed = [](const FieldState& field, FieldState::Out out, FieldState::In a, FieldState::In b) {
    field.subtract(out, a, b, 1);
};
constexpr auto multiply_packed = [](const FieldState& field, FieldState::Out out, FieldState::In a, FieldState::In b) {
    field.multiply_one(out, a, b);
};

bool share_a_state(const Element& a, const Element& b) noexcept {
    return &state_of(a) == &state_of(b);
}

template <class Operation>
Element combine_in_one_state(const Element& a, const Element& b, Operation operation) {
    Element result = Access::zero(Access::parent(a));
    Access::parent(result).whole_tower |= Access::parent(b).whole_tower;
    operation(state_of(a), Access::data(result), Access::data(a), Access::data(b));
    return result;
}

template <class Operation>
[[gnu::noinline]] Element combine_across_fields(const Element& a, const Element& b, Operation operation) {
    const detail::Parent parent = detail::common_parent(Access::parent(a), Access::parent(b));
    const bool a_is_lower = parent.state.get() != &state_of(a);
    Element result = detail::raise_to(parent, a_is_lower ? a : b);
    std::byte* const raised = Access::data(result);
    operation(*parent.state, raised, a_is_lower ? raised : Access::data(a), a_is_lower ? Access::data(b) : raised);
    return result;
}

template <class Operation>
void update_in_one_state(Element& a, const Element& b, Operation operation) {
    Access::parent(a).whole_tower |= Access::parent(b).whole_tower;
    operation(state_of(a), Access::data(a), Access::data(a), Access::data(b));
}

[[gnu::noinline]] Element multiply_across_fields(const Element& a, const Element& b) {
    const detail::Parent parent = detail::common_parent(Access::parent(a), Access::parent(b));
    const bool a_is_lower = parent.state.get() != &state_of(a);
    const Element& small = a_is_lower ? a : b;
    Element product = detail::raise_to(parent, a_is_lower ? b : a);
    parent.state->scale_by_subfield(Access::data(product), state_of(small), Access::data(small));
    return product;
}

/// Orders the fields of unequal elements with one label. Equal elements must sort alike, so each goes by the least
/// field that holds it.
std::pair<std::string, std::uint64_t> rank_of_field(const Element& a) {
    const Element lowest = detail::in_smallest_level(a);
    const detail::LevelState* const level = state_of(lowest).as_level();
    return {(level != nullptr ? level->tower().level(0) : state_of(lowest)).name(), state_of(lowest).id()};
}

} // namespace

Element::Element() : parent_{detail::share_immortal(detail::nim_levels().level(0))} {}

Field Element::field() const {
    return Access::field(parent_);
}

Integer Element::label() const {
    return parent_.state->decode(value_.data());
}

bool Element::is_zero() const noexcept {
    return parent_.state->is_zero(value_.data());
}

Element operator+(const Element& a, const Element& b) {
    return share_a_state(a, b) ? combine_in_one_state(a, b, add_packed) : combine_across_fields(a, b, add_packed);
}

Element operator-(const Element& a, const Element& b) {
    if (share_a_state(a, b)) return combine_in_one_state(a, b, subtract_packed);
    return combine_across_fields(a, b, subtract_packed);
}

Element operator*(const Element& a, const Element& b) {
    return share_a_state(a, b) ? combine_in_one_state(a, b, multiply_packed) : multiply_across_fields(a, b);
}

Element operator/(const Element& a, const Element& b) {
    if (!share_a_state(a, b)) detail::check_mix(a.parent_, b.parent_); // A mismatch comes before a division by zero.
    return a * inverse(b);
}

Element operator-(const Element& a) {
    Element negative = Access::zero(a.parent_);
    state_of(a).negate(Access::data(negative), Access::data(a), 1);
    return negative;
}

Element& Element::operator+=(const Element& other) {
    if (!share_a_state(*this, other)) return *this = *this + other;
    update_in_one_state(*this, other, add_packed);
    return *this;
}

Element& Element::operator-=(const Element& other) {
    if (!share_a_state(*this, other)) return *this = *this - other;
    update_in_one_state(*this, other, subtract_packed);
    return *this;
}

Element& Element::operator*=(const Element& other) {
    if (!share_a_state(*this, other)) [[unlikely]]
        return *this = multiply_across_fields(*this, other);
    update_in_one_state(*this, other, multiply_packed);
    return *this;
}

Element& Element::operator/=(const Element& other) {
    return *this = *this / other;
}

bool operator==(const Element& a, const Element& b) {
    if (share_a_state(a, b)) return state_of(a).equal(a.value_.data(), b.value_.data());
    if (state_of(a).depth() < state_of(b).depth()) return b == a;
    detail::Storage moved{state_of(a).stride()};
    return detail::repack(state_of(a), moved.data(), state_of(b), b.value_.data()) &&
           state_of(a).equal(a.value_.data(), moved.data());
}

std::strong_ordering operator<=>(const Element& a, const Element& b) {
    const auto a_word = detail::word_label(a);
    const auto b_word = detail::word_label(b);
    const auto by_label = a_word && b_word ? *a_word <=> *b_word : a.label().compare(b.label()) <=> 0;
    return by_label != 0 || a == b ? by_label : rank_of_field(a) <=> rank_of_field(b);
}

std::ostream& operator<<(std::ostream& stream, const Element& a) {
    return detail::write_label(stream, a.label());
}

} // namespace nimbers

std::size_t std::hash<nimbers::Element>::operator()(const nimbers::Element& a) const {
    using namespace nimbers::detail;
    if (const auto word = word_label(a)) return hash_limbs({&*word, *word == 0 ? 0U : 1U});
    return hash_limbs(limbs(a.label()));
}
