#include <nimbers/field/field.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>

#include "field/access.hpp"

#include <limits>
#include <ostream>

namespace nimbers {

using detail::Access;

namespace {

[[noreturn]] void throw_label_outside(const detail::FieldState& field, const Integer& label) {
    const std::string last = field.has_word_labels() ? format_label(field.size() - 1)
                                                     : std::to_string(field.characteristic()) + "^" +
                                                           std::to_string(field.degree()) + " - 1";
    std::string message = detail::abbreviate(label) + " is not in " + field.name() + ", whose labels are 0 to " + last;
    message += field.advice_on_label(label);
    if (field.degree() == 1) {
        message += "\na label is never reduced: modulo " + std::to_string(field.characteristic()) + " this number is " +
                   std::to_string(detail::residue(label, field.characteristic()));
    }
    throw detail::LabelOutsideField{message};
}

/// The parent in which a handle's field keeps the element with this label.
template <class Label>
detail::Parent parent_for_label(const detail::Parent& parent, const Label& label) {
    if (!parent.whole_tower) return parent;
    return {detail::share_level(parent.state, parent.state->as_level()->tower().level_of(label)), true};
}

/// For fields that mix.
std::optional<Element> included(const detail::Parent& parent, const Element& a) {
    if (parent.whole_tower) return detail::raise_to({Access::parent(a).state, true}, a);
    Element b = Access::zero(parent);
    if (!detail::repack(*parent.state, Access::data(b), detail::state_of(a), Access::data(a))) return std::nullopt;
    return b;
}

} // namespace

std::string Field::name() const {
    if (is_finite()) return parent_.state->name();
    return characteristic() == 2 ? "nim" : characteristic() == 3 ? "ter" : "on" + std::to_string(characteristic());
}

std::uint64_t Field::characteristic() const noexcept {
    return parent_.state->characteristic();
}

std::size_t Field::degree() const {
    return detail::finite_state(*this, "a degree")->degree();
}

Integer Field::size() const {
    return detail::finite_state(*this, "a size")->size();
}

Element Field::from_label(const Integer& label) const {
    if (detail::fits_word(label)) return from_word(detail::low_word(label));
    detail::check_label(label);
    if (is_finite() && label >= parent_.state->size()) throw_label_outside(*parent_.state, label);
    Element a = Access::zero(parent_for_label(parent_, label));
    detail::state_of(a).encode(Access::data(a), label);
    return a;
}

Element Field::from_word(detail::Word label) const {
    if (is_finite() && parent_.state->has_word_labels() && label >= parent_.state->size()) {
        throw_label_outside(*parent_.state, Integer{label});
    }
    Element a = Access::zero(parent_for_label(parent_, label));
    detail::state_of(a).encode_words(Access::data(a), &label, 1);
    return a;
}

Element Field::element(const Element& a) const {
    detail::check_mix(parent_, Access::parent(a));
    if (std::optional<Element> here = included(parent_, a)) return *std::move(here);
    throw_label_outside(*parent_.state, a.label());
}

bool Field::contains(const Element& a) const {
    return detail::do_mix(parent_, Access::parent(a)) && included(parent_, a);
}

Element Field::zero() const {
    return Access::zero(parent_);
}

Element Field::one() const {
    return from_word(1);
}

Element Field::from_integer(const detail::IntegerArgument& count) const {
    return from_word(detail::residue(*count, characteristic()));
}

Element Field::from_random_words(const std::function<detail::Word()>& next_word) const {
    const Integer last = detail::finite_state(*this, "a uniform element")->size() - 1;
    std::vector<detail::Word> words(detail::limbs(last).size());
    const std::size_t spare_bits = words.size() * 64 - detail::bit_length(last);
    for (;;) {
        for (detail::Word& word : words) word = next_word();
        words.back() >>= spare_bits;
        if (const Integer label = detail::from_limbs(words); label <= last) return from_label(label);
    }
}

Field::Iterator Field::begin() const {
    return {parent_, 0};
}

Field::Iterator Field::end() const {
    const bool reachable = is_finite() && detail::fits_word(parent_.state->size());
    return {parent_, reachable ? detail::low_word(parent_.state->size()) : std::numeric_limits<detail::Word>::max()};
}

std::ostream& operator<<(std::ostream& stream, const Field& field) {
    return stream << field.name();
}

} // namespace nimbers
