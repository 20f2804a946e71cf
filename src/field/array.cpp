// Making, reading, comparing and writing a FieldArray.

#include <nimbers/field/array.hpp>

#include "field/arrays.hpp"
#include "field/stride.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ostream>

namespace nimbers {
namespace {

using detail::Access;
using detail::Packed;
using detail::Word;

void check_array_index(const FieldArray& a, const Integer& index) {
    if (index.sign() >= 0 && index < a.size()) return;
    throw DomainError{"an array of length " + std::to_string(a.size()) + " has no index " + index.str() +
                      "\nindices count from 0"};
}

/// The greatest of some labels of `width` words each.
Integer greatest_label(std::span<const Word> words, std::size_t width) {
    if (width == 1) return words.empty() ? 0 : std::ranges::max(words);
    const Word* greatest = nullptr;
    for (const Word* label = words.data(); label != words.data() + words.size(); label += width) {
        if (greatest == nullptr || mpn_cmp(label, greatest, static_cast<mp_size_t>(width)) > 0) greatest = label;
    }
    return greatest == nullptr ? 0 : detail::from_limbs({greatest, width});
}

} // namespace

FieldArray::FieldArray(const Field& field) : packed_{Access::parent(field).state}, whole_tower_{!field.is_finite()} {}

FieldArray FieldArray::zeros(const Field& field, const detail::IntegerArgument& size) {
    if ((*size).sign() < 0) throw DomainError{"an array cannot have " + detail::abbreviate(*size) + " elements"};
    const detail::Parent& parent = Access::parent(field);
    detail::check_array_size(*parent.state, *size);
    return Access::array(parent, Packed{parent.state, detail::low_word(*size)});
}

FieldArray FieldArray::all(const Field& field) {
    const detail::FieldState& state = *detail::finite_state(field, "an array of every element");
    FieldArray array = zeros(field, state.size());
    std::array<Word, 512> labels;
    detail::for_each_piece(array.size(), labels.size(), [&](std::size_t first, std::size_t count) {
        std::iota(labels.begin(), labels.end(), first);
        state.encode_words(array.packed_.at(first), labels.data(), count);
    });
    return array;
}

FieldArray FieldArray::from_words(const Field& field, std::span<const std::uint64_t> words,
                                  std::size_t words_per_label) {
    if (words_per_label == 0 || words.size() % words_per_label != 0) {
        throw DomainError{std::to_string(words.size()) + " words are no whole number of labels of " +
                          std::to_string(words_per_label) + " words"};
    }
    // The greatest label checks them all, and in a whole tower it chooses the level.
    const detail::Parent parent = Access::parent(field.element(greatest_label(words, words_per_label)));
    const std::size_t count = words.size() / words_per_label;
    detail::check_array_size(*parent.state, count);
    Packed packed = Packed::for_overwrite(parent.state, count);
    if (words_per_label == 1) {
        parent.state->encode_words(packed.at(0), words.data(), count);
    } else {
        for (std::size_t i = 0; i < count; ++i) {
            parent.state->encode(packed.at(i), detail::from_limbs(words.subspan(i * words_per_label, words_per_label)));
        }
    }
    return Access::array(parent, std::move(packed));
}

template <class Label>
FieldArray FieldArray::from_short_labels(const Field& field, std::span<const Label> labels) {
    const bool all_fit = labels.empty() || (field.is_finite() && field.size() > std::numeric_limits<Label>::max());
    const detail::Parent parent = Access::parent(field.element(all_fit ? 0 : std::ranges::max(labels)));
    detail::check_array_size(*parent.state, labels.size());
    Packed packed = Packed::for_overwrite(parent.state, labels.size());
    if (field.as<NimField>() && parent.state->stride() == sizeof(Label)) { // Such a level is packed as its labels.
        if (!labels.empty()) std::memcpy(packed.at(0), labels.data(), labels.size_bytes());
        return Access::array(parent, std::move(packed));
    }
    std::array<Word, 512> words;
    detail::for_each_piece(labels.size(), words.size(), [&](std::size_t first, std::size_t count) {
        std::copy_n(&labels[first], count, words.begin());
        parent.state->encode_words(packed.at(first), words.data(), count);
    });
    return Access::array(parent, std::move(packed));
}
template FieldArray FieldArray::from_short_labels(const Field&, std::span<const std::uint8_t>);
template FieldArray FieldArray::from_short_labels(const Field&, std::span<const std::uint16_t>);
template FieldArray FieldArray::from_short_labels(const Field&, std::span<const std::uint32_t>);

FieldArray FieldArray::from_elements(const Field& field, std::span<const Element> elements) {
    detail::Parent parent = Access::parent(field);
    if (!field.is_finite()) {
        for (const Element& a : elements) parent = detail::common_parent(parent, Access::parent(a));
    }
    Packed packed = detail::zeros(parent.state, elements.size());
    for (std::size_t i = 0; i < elements.size(); ++i) packed.set(i, elements[i]);
    return Access::array(parent, std::move(packed));
}

FieldArray FieldArray::from_list(const Field& field, const FieldArray& elements) {
    const detail::Parent& parent = Access::parent(field);
    detail::check_mix(parent, Access::parent(elements));
    if (!field.is_finite()) return Access::array(parent, elements.packed_);
    if (std::optional<Packed> packed = detail::repacked(elements.packed_, parent.state)) {
        return Access::array(parent, *std::move(packed));
    }
    return from_elements(field, std::vector(elements.begin(), elements.end())); // Names one that does not lie there.
}

Field FieldArray::field() const {
    return Access::field(Access::parent(*this));
}

const Element FieldArray::operator[](std::size_t index) const {
    if (index >= size()) check_array_index(*this, index);
    return detail::unpack(Access::parent(*this), packed_.at(index));
}

void FieldArray::set(std::size_t index, const detail::Entry& value) {
    if (index >= size()) check_array_index(*this, index);
    const Element a = value.in(field());
    if (detail::state_of(a).depth() > packed_.state()->depth())
        packed_ = detail::raised(packed_, Access::parent(a).state);
    packed_.set(index, a);
}

FieldArray FieldArray::slice(std::size_t first, std::size_t count, std::ptrdiff_t step) const {
    if (count == 0 && first <= size()) return FieldArray{field()};
    check_array_index(*this, first);
    check_array_index(*this, first + Integer{count - 1} * step);
    if (step == 1) return {detail::slice(packed_, first, count), whole_tower_};
    Packed part = detail::zeros(packed_.state(), count);
    detail::with_constant_stride(packed_.state()->stride(), [&](auto stride) {
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(part.at(i), packed_.at(first + i * static_cast<std::size_t>(step)), stride);
        }
    });
    return {std::move(part), whole_tower_};
}

std::size_t FieldArray::words_per_label() const {
    return (detail::label_bits(*packed_.state()) + 63) / 64;
}

std::vector<std::uint64_t> FieldArray::to_words() const {
    std::vector<std::uint64_t> words(size() * words_per_label());
    to_words(words);
    return words;
}

void FieldArray::to_words(std::span<std::uint64_t> words) const {
    const std::size_t width = words_per_label();
    if (words.size() != size() * width) {
        throw DomainError{"the labels of this array take " + std::to_string(size() * width) + " words, not " +
                          std::to_string(words.size())};
    }
    if (width == 1) return packed_.state()->decode_words(words.data(), packed_.at(0), size());
    std::ranges::fill(words, 0);
    for (std::size_t i = 0; i < size(); ++i) {
        std::ranges::copy(detail::limbs(packed_.state()->decode(packed_.at(i))), &words[i * width]);
    }
}

bool operator==(const FieldArray& a, const FieldArray& b) {
    if (a.packed_.state() == b.packed_.state() || a.size() != b.size()) return a.packed_ == b.packed_;
    if (a.packed_.state()->depth() < b.packed_.state()->depth()) return b == a;
    return detail::repacked(b.packed_, a.packed_.state()) == a.packed_;
}

std::ostream& operator<<(std::ostream& stream, const FieldArray& a) {
    const std::streamsize width = stream.width(0);
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (i > 0) stream << ' ';
        stream.width(width);
        stream << a[i];
    }
    return stream;
}

} // namespace nimbers
