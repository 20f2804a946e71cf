#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/field/element.hpp>
#include <nimbers/nimber/nimber.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <iterator>
#include <optional>
#include <random>
#include <string>

namespace nimbers {
namespace detail {

template <class T>
concept NimberValue = std::same_as<T, Nimber> || AnyFixedNimber<T>;

/// The nimber with this label, as an element of the least level that holds it.
Element lowest_nimber(const Integer& label);

} // namespace detail

/// A cheap handle to a field: a finite one, or a whole tower. Handles built alike are equal, and any number of
/// threads may share one. Derived handles add no data, so copying one into a Field loses nothing.
class Field {
public:
    class Iterator;

    // With no move operations, a handle is never empty.
    Field(const Field&) = default;
    Field& operator=(const Field&) = default;
    ~Field() = default;

    /// A name that parse_field reads back, unless the field is built on a CustomField.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::uint64_t characteristic() const noexcept;
    /// False for a whole tower.
    [[nodiscard]] bool is_finite() const noexcept { return !parent_.whole_tower; }
    /// The degree over the prime field. Throws DomainError for a whole tower.
    [[nodiscard]] std::size_t degree() const;
    /// The number of elements. Throws DomainError for a whole tower.
    [[nodiscard]] Integer size() const;

    /// The element with this label. Throws DomainError if there is none, and LimitExceeded above a tower's top level.
    template <detail::AnyInteger Label>
    [[nodiscard]] Element element(const Label& label) const {
        if constexpr (std::same_as<Label, Integer>) {
            return from_label(label);
        } else {
            if constexpr (detail::BuiltinInteger<Label> && sizeof(Label) <= sizeof(detail::Word)) {
                if (!detail::is_negative(label)) return from_word(static_cast<detail::Word>(label));
            }
            return from_label(detail::to_integer(label));
        }
    }

    /// Inclusion: the element of this field that equals `a`, whose own field may be larger or smaller.
    /// Throws FieldMismatch if the two fields do not mix, and DomainError if it does not lie here.
    [[nodiscard]] Element element(const Element& a) const;
    /// Whether element(a) would succeed.
    [[nodiscard]] bool contains(const Element& a) const;
    /// The same for a Nimber or a FixedNimber, as an element of the least level that holds it.
    template <detail::NimberValue T>
    [[nodiscard]] Element element(const T& a) const {
        return element(detail::lowest_nimber(a.label()));
    }
    template <detail::NimberValue T>
    [[nodiscard]] bool contains(const T& a) const {
        return contains(detail::lowest_nimber(a.label()));
    }

    [[nodiscard]] Element zero() const;
    [[nodiscard]] Element one() const;
    /// 1 + 1 + ... + 1, `count` times, for any integer.
    [[nodiscard]] Element from_integer(const detail::IntegerArgument& count) const;

    /// A uniform element. With std::mt19937_64 it is the same on every machine. Throws DomainError for a whole tower.
    template <std::uniform_random_bit_generator Generator>
    [[nodiscard]] Element random(Generator& generator) const {
        return from_random_words([&] { return std::uniform_int_distribution<detail::Word>{}(generator); });
    }

    /// The elements in order of label. A whole tower, or a field of 2^64 elements or more, outlasts any loop.
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

    /// This field as a derived handle, if it is of that kind.
    template <std::derived_from<Field> Derived>
    [[nodiscard]] std::optional<Derived> as() const {
        if (!Derived::describes(parent_)) return std::nullopt;
        return Derived{parent_};
    }

    friend bool operator==(const Field& a, const Field& b) noexcept {
        return a.parent_.state == b.parent_.state && a.parent_.whole_tower == b.parent_.whole_tower;
    }
    /// Writes the name.
    friend std::ostream& operator<<(std::ostream& stream, const Field& field);

protected:
    explicit Field(detail::Parent parent) noexcept : parent_{std::move(parent)} {}

private:
    friend struct detail::Access;
    static bool describes(const detail::Parent&) noexcept { return true; }

    Element from_label(const Integer& label) const;
    Element from_word(detail::Word label) const;
    Element from_random_words(const std::function<detail::Word()>& next_word) const;

    detail::Parent parent_;
};

class Field::Iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = Element;
    using difference_type = std::ptrdiff_t;
    using reference = Element;
    using pointer = void;

    Iterator() = default;

    Element operator*() const { return Field{parent_}.from_word(label_); }
    Iterator& operator++() noexcept {
        ++label_;
        return *this;
    }
    Iterator operator++(int) noexcept { return {parent_, label_++}; }
    friend bool operator==(const Iterator& a, const Iterator& b) noexcept { return a.label_ == b.label_; }

private:
    friend class Field;
    Iterator(detail::Parent parent, detail::Word label) noexcept : parent_{std::move(parent)}, label_{label} {}

    detail::Parent parent_;
    detail::Word label_ = 0;
};

/// GF(p), equal to level 0 of its tower.
class PrimeField : public Field {
public:
    /// Throws DomainError unless p is prime, and LimitExceeded unless it is below 2^32.
    explicit PrimeField(const detail::IntegerArgument& p);

private:
    friend class Field;
    explicit PrimeField(detail::Parent parent) noexcept : Field{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;
};

} // namespace nimbers

template <>
struct std::hash<nimbers::Field> {
    std::size_t operator()(const nimbers::Field& field) const { return std::hash<std::string>{}(field.name()); }
};
