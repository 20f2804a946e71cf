#include "algebra/subfield/scalars.hpp"

#include <nimbers/algebra/limits.hpp>
#include <nimbers/algebra/vector_space.hpp>

#include "algebra/arrays.hpp"
#include "core/digit_radix.hpp"

#include <bit>

namespace nimbers::detail {

std::size_t SubfieldArgument::degree_in(const Field& field) const {
    const Field* const subfield = std::get_if<Field>(&value_);
    if (subfield != nullptr && !subfield->is_finite()) {
        throw DomainError{"a subfield must be finite, and " + subfield->name() + " is a whole tower"};
    }
    const Integer degree = subfield != nullptr ? degree_as_subfield(field, *subfield) : std::get<Integer>(value_);
    const std::size_t whole = field.is_finite() ? field.degree() : std::size_t{1} << field.as<Tower>()->top_level();
    if (degree > 0 && Integer{whole} % degree == 0) return low_word(degree);
    throw DomainError{(subfield != nullptr ? subfield->name() + " is no subfield of " + field.name()
                                           : field.name() + " has no subfield of degree " + abbreviate(degree)) +
                      "\nthe degree of a subfield divides " + std::to_string(whole)};
}

Field field_of_scalars(const Field& field, std::size_t subfield_degree) {
    if (const std::optional<Tower> tower = field.as<Tower>()) return tower->level(std::countr_zero(subfield_degree));
    const StatePointer base = least_base(Access::parent(field).state, subfield_degree);
    return base->degree() == subfield_degree ? Access::field({base}) : field;
}

void check_vector_space(const Field& field, std::string_view what) {
    if (finite_state(field, what)->degree() <= limits::vector_space_degree) return;
    throw LimitExceeded{std::string{what} + " in a field of degree " + std::to_string(field.degree()) +
                        " is past the limit of degree " + std::to_string(limits::vector_space_degree)};
}

FieldArray digit_basis(const Field& field, std::size_t count) {
    FieldArray basis = FieldArray::zeros(field, count);
    Integer label = 1;
    for (std::size_t i = 0; i < count; ++i, label *= field.characteristic()) basis.set(i, label);
    return basis;
}

Matrix digit_columns(const FieldArray& elements) {
    const Field field = elements.field();
    const StatePointer prime = prime_state(field.characteristic());
    const Radix radix{field.characteristic()};
    Packed rows = zeros(prime, elements.size() * field.degree());
    for (std::size_t j = 0; j < elements.size(); ++j) {
        const std::vector<std::uint32_t> digits = radix.digits(elements[j].label());
        const std::vector<Word> words(digits.begin(), digits.end());
        prime->encode_words(rows.at(j * field.degree()), words.data(), words.size());
    }
    return transpose(ArrayAccess::matrix(Access::array(std::move(rows)), elements.size(), field.degree()));
}

Element from_digit_column(const Field& field, const std::vector<Element>& digits) {
    const std::vector<Word> words = FieldArray{PrimeField{field.characteristic()}, digits}.to_words();
    return field.element(
        Radix{field.characteristic()}.from_digits(std::vector<std::uint32_t>(words.begin(), words.end())));
}

} // namespace nimbers::detail
