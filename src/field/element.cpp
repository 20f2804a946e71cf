// The operators of Element: bringing two operands into one field, and comparing them.

#include <nimbers/field/element.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

#include "field/access.hpp"

namespace nimbers {

using detail::Access;
using detail::FieldState;
using detail::LevelState;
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
[[gnu::noinline]] Element combine_across_levels(const Element& a, const Element& b, Operation operation) {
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

/// Multiplies each coordinate of `large` over a lower level by `factor`, an element of that level.
void scale_coordinates(Element& large, const Element& factor) {
    const detail::Levels& tower = state_of(large).as_level()->tower();
    const unsigned top = state_of(large).as_level()->level();
    const unsigned bottom = state_of(factor).as_level()->level();

    detail::Storage parts{state_of(large).stride()};
    state_of(large).copy(parts.data(), Access::data(large));
    for (unsigned k = top; k > bottom; --k) {
        const std::size_t whole = tower.level(k).stride();
        const std::size_t half = tower.level(k - 1).stride();
        detail::Storage halves{half << (top - k + 1)};
        for (std::size_t i = 0; i < std::size_t{1} << (top - k); ++i) {
            std::byte* const low = halves.data() + 2 * i * half;
            tower.level(k).split(low, low + half, parts.data() + i * whole);
        }
        parts = std::move(halves);
    }
    state_of(factor).scale(parts.data(), Access::data(factor), parts.data(), std::size_t{1} << (top - bottom));
    for (unsigned k = bottom + 1; k <= top; ++k) {
        const std::size_t whole = tower.level(k).stride();
        const std::size_t half = tower.level(k - 1).stride();
        detail::Storage wholes{whole << (top - k)};
        for (std::size_t i = 0; i < std::size_t{1} << (top - k); ++i) {
            const std::byte* const low = parts.data() + 2 * i * half;
            tower.level(k).join(wholes.data() + i * whole, low, low + half);
        }
        parts = std::move(wholes);
    }
    state_of(large).copy(Access::data(large), parts.data());
}

/// A product of elements of two levels, at a cost nearly linear in the larger.
[[gnu::noinline]] Element multiply_across_levels(const Element& a, const Element& b) {
    // Splitting costs more than it saves in short elements, and below short coordinates.
    constexpr std::size_t shortest_split_bytes = 512;
    constexpr std::size_t shortest_coordinate_bytes = 32;
    const detail::Parent parent = detail::common_parent(Access::parent(a), Access::parent(b));
    if (parent.state->stride() < shortest_split_bytes) return combine_across_levels(a, b, multiply_packed);

    const bool a_is_lower = parent.state.get() != &state_of(a);
    const Element& small = a_is_lower ? a : b;
    const LevelState* level = state_of(small).as_level();
    while (level->stride() < shortest_coordinate_bytes) level = &level->tower().level(level->level() + 1);
    Element product = detail::raise_to(parent, a_is_lower ? b : a);
    scale_coordinates(product, detail::raise_to({detail::share_level(parent.state, *level)}, small));
    return product;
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
    return share_a_state(a, b) ? combine_in_one_state(a, b, add_packed) : combine_across_levels(a, b, add_packed);
}

Element operator-(const Element& a, const Element& b) {
    if (share_a_state(a, b)) return combine_in_one_state(a, b, subtract_packed);
    return combine_across_levels(a, b, subtract_packed);
}

Element operator*(const Element& a, const Element& b) {
    return share_a_state(a, b) ? combine_in_one_state(a, b, multiply_packed) : multiply_across_levels(a, b);
}

Element operator/(const Element& a, const Element& b) {
    if (!share_a_state(a, b))
        detail::common_parent(a.parent_, b.parent_); // A mismatch comes before a division by zero.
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
        return *this = multiply_across_levels(*this, other);
    update_in_one_state(*this, other, multiply_packed);
    return *this;
}

Element& Element::operator/=(const Element& other) {
    return *this = *this / other;
}

bool operator==(const Element& a, const Element& b) {
    if (share_a_state(a, b)) return state_of(a).equal(a.value_.data(), b.value_.data());
    return detail::are_related(state_of(a), state_of(b)) && (a - b).is_zero();
}

std::strong_ordering operator<=>(const Element& a, const Element& b) {
    const auto a_word = detail::word_label(a);
    const auto b_word = detail::word_label(b);
    const auto by_label = a_word && b_word ? *a_word <=> *b_word : a.label().compare(b.label()) <=> 0;
    if (by_label != 0 || detail::are_related(state_of(a), state_of(b))) return by_label;
    // All levels of a tower go by one name here, since their equal elements must sort alike.
    const auto family = [](const FieldState& field) {
        return field.as_level() != nullptr ? field.as_level()->tower().level(0).name() : field.name();
    };
    return family(state_of(a)) <=> family(state_of(b));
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
