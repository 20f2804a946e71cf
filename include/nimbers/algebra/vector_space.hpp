#pragma once

// A field as a vector space over a subfield. As for trace, the subfield is given by its degree or by any field of its
// size. Coefficients and coordinates are elements of that subfield if the field is built on it; otherwise the subfield
// has no labels of its own there, and they are elements of the field itself that lie in it.
//
// Each function throws DomainError if there is no such subfield, and FieldMismatch for one of another characteristic.
// Those on bases throw DomainError in a whole tower, and LimitExceeded past limits::vector_space_degree.

#include <nimbers/algebra/polynomial.hpp>

#include <optional>
#include <variant>
#include <vector>

namespace nimbers {
namespace detail {

/// A parameter that takes a subfield or its degree.
class SubfieldArgument {
public:
    template <AnyInteger T>
    SubfieldArgument(const T& degree) : value_{to_integer(degree)} {}
    template <std::derived_from<Field> Handle>
    SubfieldArgument(const Handle& subfield) : value_{Field{subfield}} {}

    /// Throws unless `field` has such a subfield.
    std::size_t degree_in(const Field& field) const;

private:
    std::variant<Integer, Field> value_;
};

} // namespace detail

/// The monic polynomial of least degree with coefficients in the subfield that has the root `a`.
/// Throws LimitExceeded past limits::minimal_polynomial_degree.
Polynomial minimal_polynomial(const Element& a, const detail::SubfieldArgument& subfield, const Job& job = {});

/// The c[i] in the subfield for which `a` is the sum of c[i] * basis[i], in the field where they all meet. Costs an
/// elimination over the prime field. Throws DomainError if the elements are no basis.
std::vector<Element> coordinates(const Element& a, const std::vector<Element>& basis,
                                 const detail::SubfieldArgument& subfield = 1, const Job& job = {});

/// The basis for which trace(basis[i] * dual[j], subfield) is 1 if i = j and otherwise 0. Throws as coordinates does.
std::vector<Element> dual_basis(const std::vector<Element>& basis, const detail::SubfieldArgument& subfield = 1,
                                const Job& job = {});

/// Whether the conjugates of `a` over the subfield are a basis of its field.
bool is_normal(const Element& a, const detail::SubfieldArgument& subfield = 1, const Job& job = {});

/// The normal element with the least label.
Element normal_element(const Field& field, const detail::SubfieldArgument& subfield = 1, const Job& job = {});

/// The solutions of an additive equation: `root` plus each combination of `basis` over the prime field.
struct AdditiveRoots {
    Element root;               ///< The least.
    std::vector<Element> basis; ///< By label. Each leads with a digit 1, in a place where the others and `root` have 0.

    /// How many there are.
    [[nodiscard]] Integer count() const;
    /// By label. Throws LimitExceeded past limits::root_count.
    [[nodiscard]] std::vector<Element> all() const;
};

/// Every x with c[0] x + c[1] x^p + c[2] x^(p^2) + ... = value, in the field where the coefficients and the value
/// meet, or nothing if there is none. In a whole tower they come from every level, and LimitExceeded says that some
/// may lie in a level of more than limits::vector_space_degree bits.
std::optional<AdditiveRoots> solve_additive(const std::vector<Element>& coefficients, const Element& value,
                                            const Job& job = {});

template <detail::NimberValue T>
Polynomial minimal_polynomial(const T& a, const detail::SubfieldArgument& subfield, const Job& job = {}) {
    return minimal_polynomial(detail::as_element(a), subfield, job);
}

template <detail::AnyFixedNimber T>
std::vector<T> coordinates(const T& a, const std::vector<T>& basis, const detail::SubfieldArgument& subfield = 1,
                           const Job& job = {}) {
    return detail::as_values<T>(coordinates(detail::as_element(a), detail::as_elements(basis), subfield, job));
}

template <detail::AnyFixedNimber T>
std::vector<T> dual_basis(const std::vector<T>& basis, const detail::SubfieldArgument& subfield = 1,
                          const Job& job = {}) {
    return detail::as_values<T>(dual_basis(detail::as_elements(basis), subfield, job));
}

template <detail::AnyFixedNimber T>
bool is_normal(const T& a, const detail::SubfieldArgument& subfield = 1, const Job& job = {}) {
    return is_normal(detail::as_element(a), subfield, job);
}

} // namespace nimbers
