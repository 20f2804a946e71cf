#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/field/detail/entry.hpp>
#include <nimbers/field/detail/packed.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <iterator>
#include <span>
#include <vector>

namespace nimbers {
namespace detail {

template <class T>
concept ShortLabel = std::same_as<T, std::uint8_t> || std::same_as<T, std::uint16_t> || std::same_as<T, std::uint32_t>;

} // namespace detail

/// Elements of a finite field or a whole tower, packed side by side so that arithmetic on all of them runs at the speed
/// of the field's kernels. Operands meet in the larger field, as elements do. Arrays of unequal lengths throw
/// DomainError, and one past limits::array_bytes throws LimitExceeded. A call that throws has changed nothing,
/// unless it was the product of a CustomField that threw.
class FieldArray {
public:
    class Iterator;

    /// An empty array.
    explicit FieldArray(const Field& field);
    /// From labels or elements: FieldArray{field, {1, 2, 3}}. Throws as Field::element does.
    FieldArray(const Field& field, std::initializer_list<detail::Entry> entries)
        : FieldArray(from_elements(field, detail::elements_in(field, entries))) {}
    template <detail::EntryList List>
    FieldArray(const Field& field, const List& entries) : FieldArray(from_list(field, entries)) {}

    [[nodiscard]] static FieldArray zeros(const Field& field, const detail::IntegerArgument& size);
    /// Every element, by label. Throws DomainError for a whole tower.
    [[nodiscard]] static FieldArray all(const Field& field);
    /// From labels of `words_per_label` words each, lowest word first. Throws as Field::element does.
    [[nodiscard]] static FieldArray from_words(const Field& field, std::span<const std::uint64_t> words,
                                               std::size_t words_per_label);

    [[nodiscard]] Field field() const;
    [[nodiscard]] std::size_t size() const noexcept { return packed_.size(); }
    [[nodiscard]] bool empty() const noexcept { return packed_.empty(); }

    /// A copy of one element, const so that assigning to it does not compile: `set` changes an element.
    /// Both throw DomainError past the end.
    [[nodiscard]] const Element operator[](std::size_t index) const;
    /// Stores a label or an element. Throws as Field::element does.
    void set(std::size_t index, const detail::Entry& value);
    /// A copy of `count` elements, from `first` on and `step` apart; a negative step goes backwards.
    /// Throws DomainError if one of them is past either end.
    [[nodiscard]] FieldArray slice(std::size_t first, std::size_t count, std::ptrdiff_t step = 1) const;

    [[nodiscard]] Iterator begin() const noexcept;
    [[nodiscard]] Iterator end() const noexcept;

    /// Enough words for any label of the field; in a whole tower, for any of this array.
    [[nodiscard]] std::size_t words_per_label() const;
    /// The labels, in words_per_label() words each, lowest word first.
    [[nodiscard]] std::vector<std::uint64_t> to_words() const;
    /// The same, in room that the caller has. Throws DomainError unless it has exactly that many words.
    void to_words(std::span<std::uint64_t> words) const;

    FieldArray& operator+=(const FieldArray& other);
    FieldArray& operator-=(const FieldArray& other);
    FieldArray& operator*=(const FieldArray& other);
    /// Throws as inverse does.
    FieldArray& operator/=(const FieldArray& other);
    FieldArray& operator+=(const Element& scalar);
    FieldArray& operator-=(const Element& scalar) { return *this += -scalar; }
    FieldArray& operator*=(const Element& scalar);
    FieldArray& operator/=(const Element& scalar) { return *this *= inverse(scalar); }

    // Element by element.
    friend FieldArray operator+(const FieldArray& a, const FieldArray& b);
    friend FieldArray operator-(const FieldArray& a, const FieldArray& b);
    friend FieldArray operator*(const FieldArray& a, const FieldArray& b);
    friend FieldArray operator/(const FieldArray& a, const FieldArray& b);
    friend FieldArray operator-(const FieldArray& a);

    // Each element with one scalar.
    friend FieldArray operator+(const FieldArray& a, const Element& scalar);
    friend FieldArray operator+(const Element& scalar, const FieldArray& a) { return a + scalar; }
    friend FieldArray operator-(const FieldArray& a, const Element& scalar) { return a + -scalar; }
    friend FieldArray operator-(const Element& scalar, const FieldArray& a) { return std::move(-a += scalar); }
    friend FieldArray operator*(const FieldArray& a, const Element& scalar);
    friend FieldArray operator*(const Element& scalar, const FieldArray& a) { return a * scalar; }
    friend FieldArray operator/(const FieldArray& a, const Element& scalar) { return a * inverse(scalar); }
    friend FieldArray operator/(const Element& scalar, const FieldArray& a);

    /// The same length, and elements that are equal.
    friend bool operator==(const FieldArray& a, const FieldArray& b);

    /// Writes the labels, with spaces between them.
    friend std::ostream& operator<<(std::ostream& stream, const FieldArray& a);

private:
    friend struct detail::Access;
    FieldArray(detail::Packed packed, bool whole_tower) noexcept
        : packed_{std::move(packed)}, whole_tower_{whole_tower} {}

    static FieldArray from_elements(const Field& field, std::span<const Element> elements);
    /// The same elements over another field.
    static FieldArray from_list(const Field& field, const FieldArray& elements);
    template <class Label>
    static FieldArray from_short_labels(const Field& field, std::span<const Label> labels);
    template <class List>
    static FieldArray from_list(const Field& field, const List& entries) {
        using Value = std::remove_cvref_t<decltype(*std::begin(entries))>;
        if constexpr (std::convertible_to<const List&, std::span<const Element>>) {
            return from_elements(field, entries);
        } else if constexpr (std::convertible_to<const List&, std::span<const std::uint64_t>>) {
            return from_words(field, entries, 1);
        } else if constexpr (detail::ShortLabel<Value> && std::convertible_to<const List&, std::span<const Value>>) {
            return from_short_labels<Value>(field, entries);
        } else if constexpr (detail::BuiltinInteger<Value> && sizeof(Value) <= sizeof(std::uint64_t)) {
            for (const Value label : entries) {
                if (detail::is_negative(label)) static_cast<void>(field.element(label)); // Throws.
            }
            return from_words(field, std::vector<std::uint64_t>(std::begin(entries), std::end(entries)), 1);
        } else {
            return from_elements(field, detail::elements_in(field, entries));
        }
    }

    detail::Packed packed_; ///< In a whole tower, for some level that holds them all.
    bool whole_tower_;
};

class FieldArray::Iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = Element;
    using difference_type = std::ptrdiff_t;
    using reference = Element;
    using pointer = void;

    Iterator() = default;

    Element operator*() const { return (*array_)[index_]; }
    Iterator& operator++() noexcept {
        ++index_;
        return *this;
    }
    Iterator operator++(int) noexcept { return {array_, index_++}; }
    friend bool operator==(const Iterator&, const Iterator&) = default;

private:
    friend class FieldArray;
    Iterator(const FieldArray* array, std::size_t index) noexcept : array_{array}, index_{index} {}

    const FieldArray* array_ = nullptr;
    std::size_t index_ = 0;
};

inline FieldArray::Iterator FieldArray::begin() const noexcept {
    return {this, 0};
}

inline FieldArray::Iterator FieldArray::end() const noexcept {
    return {this, size()};
}

namespace detail {
FieldArray invert_each(const FieldArray& a);
FieldArray raise_each(const FieldArray& a, const Integer& exponent, const Job& job);
} // namespace detail

// Each of these is the function of the same name on every element, and throws as that does.

/// For about three products an element. DivisionByZero names the first zero.
template <std::same_as<FieldArray> Array> // So that a braced list is still taken for a matrix or a polynomial.
FieldArray inverse(const Array& a) {
    return detail::invert_each(a);
}
template <std::same_as<FieldArray> Array>
FieldArray pow(const Array& a, const detail::IntegerArgument& exponent, const Job& job = {}) {
    return detail::raise_each(a, *exponent, job);
}
FieldArray square(const FieldArray& a);
FieldArray frobenius(const FieldArray& a, const detail::IntegerArgument& steps = 1);
FieldArray times(const detail::IntegerArgument& count, const FieldArray& a);
FieldArray trace(const FieldArray& a, const detail::IntegerArgument& subfield_degree = 1);
FieldArray trace(const FieldArray& a, const Field& subfield);
FieldArray norm(const FieldArray& a, const detail::IntegerArgument& subfield_degree = 1);
FieldArray norm(const FieldArray& a, const Field& subfield);

/// The sum of the elements; zero if there are none.
Element sum(const FieldArray& a);

/// The sum of a[i] * b[i].
Element dot(const FieldArray& a, const FieldArray& b);

} // namespace nimbers
