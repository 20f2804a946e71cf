#pragma once

#include <nimbers/field/array.hpp>

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace nimbers::detail {

/// The entries of a Polynomial or a Matrix: a FieldArray, except that an element of GF(2) takes one bit. Against
/// limits::array_bytes it still counts as a byte, which is what it takes in an algorithm for all fields.
/// The caller checks indices and lengths.
class CompactArray {
public:
    explicit CompactArray(FieldArray elements);
    /// Over GF(2). Any bits past the last element are zero.
    CompactArray(const Parent& parent, std::vector<Word> bits, std::size_t size);
    /// Throws LimitExceeded past limits::array_bytes.
    static CompactArray zeros(const Parent& parent, std::size_t size);

    Field field() const { return elements_.field(); }
    std::size_t size() const noexcept { return size_; }

    bool holds_bits() const noexcept { return holds_bits_; }
    std::span<const Word> bits() const noexcept { return bits_; }
    /// Where it holds bits, this is empty and only names the field.
    const FieldArray& elements() const noexcept { return elements_; }

    Element operator[](std::size_t index) const;
    /// Throws as Field::element does.
    void set(std::size_t index, const Entry& value);
    /// As FieldArray::slice.
    FieldArray slice(std::size_t first, std::size_t count, std::ptrdiff_t step = 1) const;
    FieldArray expanded() const& { return holds_bits_ ? slice(0, size_) : elements_; }
    FieldArray expanded() && { return holds_bits_ ? slice(0, size_) : std::move(elements_); }

    /// The size without the zeros at the end.
    std::size_t significant_size() const noexcept;
    /// Drops zeros from the end or appends them.
    void resize(std::size_t size);
    /// Overwrites the zeros from `at` on with a part of an array over this field or one that it is built on.
    void place(std::size_t at, const CompactArray& source, std::size_t first, std::size_t count);

    /// A shorter operand goes on with zeros.
    friend CompactArray operator+(const CompactArray& a, const CompactArray& b);
    friend CompactArray operator-(const CompactArray& a, const CompactArray& b);
    friend CompactArray operator-(const CompactArray& a) { return a.holds_bits_ ? a : CompactArray{-a.elements_}; }
    friend bool operator==(const CompactArray& a, const CompactArray& b);

private:
    FieldArray elements_;
    std::vector<Word> bits_;
    std::size_t size_;
    bool holds_bits_;
};

/// The library's own way into Polynomial and Matrix.
struct ArrayAccess;

} // namespace nimbers::detail
