#include "algebra/arrays.hpp"

#include <nimbers/algebra/limits.hpp>
#include <nimbers/core/errors.hpp>

#include "field/stride.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <type_traits>

namespace nimbers::detail {

Polynomial ArrayAccess::polynomial(Packed coefficients, bool whole_tower) {
    trim(coefficients);
    if (coefficients.size() > limits::polynomial_degree) check_polynomial_degree(coefficients.size() - 1);
    return Polynomial{Array{std::move(coefficients), whole_tower}};
}

void check_array_size(const FieldState& field, const Integer& count) {
    if (count <= limits::array_bytes / field.stride()) return;
    throw LimitExceeded{abbreviate(count) + " elements of " + field.name() + " are past the limit of " +
                        std::to_string(limits::array_bytes >> 20) + " MiB for one array"};
}

void check_polynomial_degree(const Integer& degree) {
    if (degree <= limits::polynomial_degree) return;
    throw LimitExceeded{"degree " + abbreviate(degree) + " is past the limit of " +
                        std::to_string(limits::polynomial_degree) + " for a polynomial"};
}

Packed zeros(const StatePointer& state, std::size_t count) {
    if (DoubleWord{count} * state->stride() > limits::array_bytes) check_array_size(*state, count);
    return Packed{state, count};
}

Packed slice(const Packed& array, std::size_t first, std::size_t count) {
    Packed part{array.state(), count};
    array.state()->copy(part.at(0), array.at(first), count);
    return part;
}

void trim(Packed& array) {
    std::size_t size = array.size();
    while (size > 0 && array.state()->is_zero(array.at(size - 1))) --size;
    if (size != array.size()) array.resize(size);
}

Array pack_all(const Field& field, std::span<const Element> elements) {
    const Parent parent = field.is_finite() ? Access::parent(field) : common_parent(Access::parent(field), elements);
    Packed packed = zeros(parent.state, elements.size());
    for (std::size_t i = 0; i < elements.size(); ++i) packed.set(i, elements[i]);
    return {std::move(packed), parent.whole_tower};
}

std::vector<Element> unpack_all(const Array& array) {
    std::vector<Element> elements;
    elements.reserve(array.packed.size());
    for (std::size_t i = 0; i < array.packed.size(); ++i) elements.push_back(element_at(array, i));
    return elements;
}

void sort_by_label(std::vector<Element>& elements) {
    std::vector<Integer> labels;
    labels.reserve(elements.size());
    for (const Element& a : elements) labels.push_back(a.label());
    std::vector<std::size_t> order(elements.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t i, std::size_t j) { return labels[i] < labels[j]; });
    std::vector<Element> sorted;
    sorted.reserve(elements.size());
    for (const std::size_t i : order) sorted.push_back(std::move(elements[i]));
    elements = std::move(sorted);
}

Parent common_parent(Parent parent, std::span<const Element> elements) {
    for (const Element& a : elements) parent = common_parent(parent, Access::parent(a));
    return parent;
}

Packed raised(const Packed& array, const StatePointer& state) {
    if (array.state() == state) return array;
    const FieldState& lower = *array.state();
    Packed result = zeros(state, array.size());
    if (lower.has_word_labels()) {
        std::vector<Word> labels(array.size());
        lower.decode_words(labels.data(), array.at(0), labels.size());
        state->encode_words(result.at(0), labels.data(), labels.size());
    } else {
        for (std::size_t i = 0; i < array.size(); ++i) {
            state->as_level()->include(result.at(i), *lower.as_level(), array.at(i));
        }
    }
    return result;
}

std::optional<Packed> lowered(const Packed& array) {
    const LevelState* const level = array.state()->as_level();
    if (level == nullptr || level->level() == 0) return std::nullopt;
    const LevelState& below = level->below();
    Packed result{share_level(array.state(), below), array.size()};
    Storage high{below.stride()};
    for (std::size_t i = 0; i < array.size(); ++i) {
        level->split(result.at(i), high.data(), array.at(i));
        if (!below.is_zero(high.data())) return std::nullopt;
    }
    return result;
}

Packed in_smallest_level(Packed array) {
    while (std::optional<Packed> lower = lowered(array)) array = *std::move(lower);
    return array;
}

bool same_elements(const Array& a, const Array& b) {
    if (a.packed.size() != b.packed.size() || !are_related(*a.packed.state(), *b.packed.state())) return false;
    const Operands operands{a, b};
    return operands.left() == operands.right();
}

Operands::Operands(const Array& left, const Array& right)
    : parent_{common_parent(parent_of(left), parent_of(right))}, left_{&left.packed}, right_{&right.packed} {
    for (const Packed** operand : {&left_, &right_}) {
        if ((*operand)->state() != parent_.state) *operand = &copy_.emplace(raised(**operand, parent_.state));
    }
}

void reverse_elements(const FieldState& field, Out out, In a, std::size_t count) {
    with_constant_stride(field.stride(), [=](auto stride) {
        for (std::size_t i = 0; i < count; ++i) std::memcpy(out + i * stride, a + (count - 1 - i) * stride, stride);
    });
}

void transpose_elements(const FieldState& field, Out out, In a, std::size_t rows, std::size_t columns) {
    if (rows == 0 || columns == 0) return;
    constexpr std::size_t band = 8; // Rows read side by side, so that the writes fill whole cache lines.
    with_constant_stride(field.stride(), [=](auto stride) {
        for (std::size_t top = 0; top < rows; top += band) {
            const std::size_t bottom = std::min(top + band, rows);
            for (std::size_t j = 0; j < columns; ++j) {
                for (std::size_t i = top; i < bottom; ++i) {
                    std::memcpy(out + (j * rows + i) * stride, a + (i * columns + j) * stride, stride);
                }
            }
        }
    });
}

} // namespace nimbers::detail
