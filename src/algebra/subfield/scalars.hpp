#pragma once

// A field as a vector space over its prime field, whose coordinates are the digits of labels.

#include <nimbers/algebra/matrix.hpp>

#include <string_view>

namespace nimbers::detail {

/// The subfield of this degree if `field` is built on it, and otherwise `field`.
Field field_of_scalars(const Field& field, std::size_t subfield_degree);

/// Throws DomainError in a whole tower and LimitExceeded past limits::vector_space_degree, naming `what`.
void check_vector_space(const Field& field, std::string_view what);

/// The elements with the labels 1, p, p^2, ..., `count` in all.
FieldArray digit_basis(const Field& field, std::size_t count);

/// The matrix over the prime field whose column j holds the digits of element j, lowest first.
Matrix digit_columns(const FieldArray& elements);

/// The element with these digits, lowest first.
Element from_digit_column(const Field& field, const std::vector<Element>& digits);

} // namespace nimbers::detail
