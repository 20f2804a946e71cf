// The operators and functions of FieldArray. Each is one batch operation of the field.

#include <nimbers/field/array.hpp>

#include "field/arrays.hpp"
#include "field/stride.hpp"

namespace nimbers {
namespace {

using detail::Access;
using detail::FieldState;
using detail::In;
using detail::Out;
using detail::Packed;

void check_same_length(const FieldArray& a, const FieldArray& b) {
    if (a.size() == b.size()) return;
    throw DomainError{"arithmetic on two arrays needs one length, not " + std::to_string(a.size()) + " and " +
                      std::to_string(b.size())};
}

void check_no_zero(const FieldArray& a) {
    if (const std::optional<std::size_t> index = detail::find_zero(Access::packed(a))) {
        throw DivisionByZero{"division by zero, at index " + std::to_string(*index)};
    }
}

/// Whether a result over `parent` can take the place of `a`.
bool has_parent(const FieldArray& a, const detail::Parent& parent) {
    const detail::Parent own = Access::parent(a);
    return own.state == parent.state && own.whole_tower == parent.whole_tower;
}

FieldArray combine_arrays(const FieldArray& a, const FieldArray& b, FieldState::Operation operation) {
    const detail::Operands operands{a, b};
    check_same_length(a, b);
    Packed result = Packed::for_overwrite(operands.parent().state, a.size());
    (operands.field().*operation)(result.at(0), operands.left().at(0), operands.right().at(0), a.size());
    return operands.array(std::move(result));
}

FieldArray& update_array(FieldArray& a, const FieldArray& b, FieldState::Operation operation) {
    if (!has_parent(a, Access::parent(b))) return a = combine_arrays(a, b, operation);
    check_same_length(a, b);
    Packed& packed = Access::packed(a);
    (*packed.state().*operation)(packed.at(0), packed.at(0), Access::packed(b).at(0), a.size());
    return a;
}

/// The array that batch(field, out, in, count) makes of `a`.
template <class Batch>
FieldArray map_array(const FieldArray& a, Batch batch) {
    const Packed& packed = Access::packed(a);
    Packed result = Packed::for_overwrite(packed.state(), a.size());
    batch(*packed.state(), result.at(0), packed.at(0), a.size());
    return Access::array(Access::parent(a), std::move(result));
}

/// The same for a batch that passes over its operand many times, and so is given one cached piece at a time.
template <class Batch>
FieldArray map_pieces(const FieldArray& a, Batch batch, const Job& job = {}) {
    constexpr std::size_t pieces_at_once = 8; // Some batches first make a table, and these fit the second-level cache.
    return map_array(a, [&](const FieldState& field, Out out, In in, std::size_t count) {
        const std::size_t piece = pieces_at_once * detail::piece_length(field.stride(), count);
        detail::for_each_piece(count, piece, [&](std::size_t first, std::size_t length) {
            detail::checkpoint(job, "working through an array", first, count);
            batch(field, out + first * field.stride(), in + first * field.stride(), length);
        });
    });
}

/// out[i] = scalar and a[i], combined.
using ScalarOperation = void (*)(const FieldState& field, Out out, In scalar, In a, std::size_t count);

void add_scalar(const FieldState& field, Out out, In scalar, In a, std::size_t count) {
    const std::size_t piece = detail::piece_length(field.stride(), count);
    detail::Storage scalars{piece * field.stride()};
    field.fill(scalars.data(), scalar, piece);
    detail::for_each_piece(count, piece, [&](std::size_t first, std::size_t length) {
        field.add(out + first * field.stride(), a + first * field.stride(), scalars.data(), length);
    });
}

void multiply_by_scalar(const FieldState& field, Out out, In scalar, In a, std::size_t count) {
    field.scale(out, scalar, a, count);
}

FieldArray combine_with_scalar(const FieldArray& a, const Element& scalar, ScalarOperation operation) {
    const detail::Parent parent = detail::common_parent(Access::parent(a), Access::parent(scalar));
    if (!has_parent(a, parent)) {
        return combine_with_scalar(Access::array(parent, detail::raised(Access::packed(a), parent.state)), scalar,
                                   operation);
    }
    const Element raised = detail::raise_to(parent, scalar);
    return map_array(a, [&](const FieldState& field, Out out, In in, std::size_t count) {
        operation(field, out, Access::data(raised), in, count);
    });
}

FieldArray& update_with_scalar(FieldArray& a, const Element& scalar, ScalarOperation operation) {
    if (!has_parent(a, Access::parent(scalar))) return a = combine_with_scalar(a, scalar, operation);
    Packed& packed = Access::packed(a);
    operation(*packed.state(), packed.at(0), Access::data(scalar), packed.at(0), a.size());
    return a;
}

FieldArray fold_each(const FieldArray& a, const Integer& subfield_degree, std::string_view what,
                     FieldState::Operation combine) {
    const std::size_t degree = detail::checked_subfield_degree(a.field(), subfield_degree, what);
    return map_pieces(a, [&](const FieldState& field, Out out, In in, std::size_t count) {
        field.fold_conjugates(out, in, degree, combine, count);
    });
}

} // namespace

FieldArray& FieldArray::operator+=(const FieldArray& other) {
    return update_array(*this, other, &FieldState::add);
}

FieldArray& FieldArray::operator-=(const FieldArray& other) {
    return update_array(*this, other, &FieldState::subtract);
}

FieldArray& FieldArray::operator*=(const FieldArray& other) {
    return update_array(*this, other, &FieldState::multiply);
}

FieldArray& FieldArray::operator/=(const FieldArray& other) {
    return *this = *this / other;
}

FieldArray& FieldArray::operator+=(const Element& scalar) {
    return update_with_scalar(*this, scalar, add_scalar);
}

FieldArray& FieldArray::operator*=(const Element& scalar) {
    return update_with_scalar(*this, scalar, multiply_by_scalar);
}

FieldArray operator+(const FieldArray& a, const FieldArray& b) {
    return combine_arrays(a, b, &FieldState::add);
}

FieldArray operator-(const FieldArray& a, const FieldArray& b) {
    return combine_arrays(a, b, &FieldState::subtract);
}

FieldArray operator*(const FieldArray& a, const FieldArray& b) {
    return combine_arrays(a, b, &FieldState::multiply);
}

FieldArray operator/(const FieldArray& a, const FieldArray& b) {
    detail::check_mix(Access::parent(a), Access::parent(b)); // A mismatch comes before a division by zero.
    check_same_length(a, b);
    return std::move(inverse(b) *= a);
}

FieldArray operator-(const FieldArray& a) {
    return map_array(a,
                     [](const FieldState& field, Out out, In in, std::size_t count) { field.negate(out, in, count); });
}

FieldArray operator+(const FieldArray& a, const Element& scalar) {
    return combine_with_scalar(a, scalar, add_scalar);
}

FieldArray operator*(const FieldArray& a, const Element& scalar) {
    return combine_with_scalar(a, scalar, multiply_by_scalar);
}

FieldArray operator/(const Element& scalar, const FieldArray& a) {
    return std::move(inverse(a) *= scalar);
}

FieldArray detail::invert_each(const FieldArray& a) {
    check_no_zero(a);
    return map_array(a,
                     [](const FieldState& field, Out out, In in, std::size_t count) { field.invert(out, in, count); });
}

FieldArray square(const FieldArray& a) {
    return map_array(a,
                     [](const FieldState& field, Out out, In in, std::size_t count) { field.square(out, in, count); });
}

FieldArray detail::raise_each(const FieldArray& a, const Integer& exponent, const Job& job) {
    if (exponent.sign() < 0) check_no_zero(a);
    const auto raise = [&](const FieldState& field, Out out, In in, std::size_t count) {
        field.power(out, in, exponent, count, job);
    };
    return map_pieces(a, raise, job);
}

FieldArray frobenius(const FieldArray& a, const detail::IntegerArgument& steps) {
    return map_pieces(a, [&](const FieldState& field, Out out, In in, std::size_t count) {
        field.frobenius(out, in, detail::residue(*steps, field.degree()), count);
    });
}

FieldArray times(const detail::IntegerArgument& count, const FieldArray& a) {
    return a * a.field().from_integer(*count);
}

FieldArray trace(const FieldArray& a, const detail::IntegerArgument& subfield_degree) {
    return fold_each(a, *subfield_degree, "trace", &FieldState::add);
}

FieldArray trace(const FieldArray& a, const Field& subfield) {
    return trace(a, detail::degree_as_subfield(a.field(), subfield));
}

FieldArray norm(const FieldArray& a, const detail::IntegerArgument& subfield_degree) {
    return fold_each(a, *subfield_degree, "norm", &FieldState::multiply);
}

FieldArray norm(const FieldArray& a, const Field& subfield) {
    return norm(a, detail::degree_as_subfield(a.field(), subfield));
}

Element sum(const FieldArray& a) {
    Element total = Access::zero(Access::parent(a));
    detail::state_of(total).sum(Access::data(total), Access::packed(a).at(0), a.size());
    return total;
}

Element dot(const FieldArray& a, const FieldArray& b) {
    const detail::Operands operands{a, b};
    check_same_length(a, b);
    Element total = Access::zero(operands.parent());
    operands.field().dot(Access::data(total), operands.left().at(0), operands.right().at(0), a.size());
    return total;
}

} // namespace nimbers
