#include "field/arrays.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/limits.hpp>

#include "field/stride.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace nimbers::detail {
namespace {

/// The first word of an element of this stride, or all of a shorter one.
template <std::size_t Stride>
using LeadingWord = std::conditional_t<
    Stride == 1, std::uint8_t,
    std::conditional_t<Stride == 2, std::uint16_t, std::conditional_t<Stride == 4, std::uint32_t, Word>>>;

} // namespace

void check_array_size(const FieldState& field, const Integer& count) {
    if (count <= limits::array_bytes / field.stride()) return;
    throw LimitExceeded{abbreviate(count) + " elements of " + field.name() + " are past the limit of " +
                        std::to_string(limits::array_bytes >> 20) + " MiB for one array"};
}

Packed zeros(const StatePointer& state, std::size_t count) {
    if (DoubleWord{count} * state->stride() > limits::array_bytes) check_array_size(*state, count);
    return Packed{state, count};
}

Packed slice(const Packed& array, std::size_t first, std::size_t count) {
    Packed part = Packed::for_overwrite(array.state(), count);
    array.state()->copy(part.at(0), array.at(first), count);
    return part;
}

void trim(Packed& array) {
    std::size_t size = array.size();
    while (size > 0 && array.state()->is_zero(array.at(size - 1))) --size;
    if (size != array.size()) array.resize(size);
}

std::optional<std::size_t> find_zero(const Packed& array) noexcept {
    const FieldState& field = *array.state();
    // A stretch with no zero among the first words of its elements has no zero, and that test needs no branch.
    constexpr std::size_t stretch = 128;
    std::optional<std::size_t> found;
    with_constant_stride(field.stride(), [&](auto stride) {
        using Lead = LeadingWord<decltype(stride){}>;
        for (std::size_t first = 0; first < array.size() && !found; first += stretch) {
            const std::size_t end = std::min(first + stretch, array.size());
            if (end - first == stretch) {
                const In start = array.at(first);
                Lead suspects = 0;
                for (std::size_t i = 0; i < stretch; ++i) {
                    Lead lead;
                    std::memcpy(&lead, start + i * stride, sizeof lead);
                    suspects |= lead == 0 ? 1 : 0;
                }
                if (suspects == 0) continue;
            }
            for (std::size_t i = end; i-- > first;) {
                if (field.is_zero(array.at(i))) found = i;
            }
        }
    });
    return found;
}

Parent common_parent(Parent parent, std::span<const Element> elements) {
    for (const Element& a : elements) parent = common_parent(parent, Access::parent(a));
    return parent;
}

std::optional<Packed> repacked(const Packed& array, const StatePointer& state) {
    Packed result = zeros(state, array.size());
    if (!repack(*state, result.at(0), *array.state(), array.at(0), array.size())) return std::nullopt;
    return result;
}

Packed raised(const Packed& array, const StatePointer& state) {
    return array.state() == state ? array : *repacked(array, state);
}

std::optional<Packed> lowered(const Packed& array) {
    const StatePointer& state = array.state();
    return state->base() != nullptr ? repacked(array, state->share_base(state)) : std::nullopt;
}

Packed in_smallest_level(Packed array) {
    while (std::optional<Packed> lower = lowered(array)) array = *std::move(lower);
    return array;
}

Operands::Operands(const FieldArray& left, const FieldArray& right)
    : parent_{common_parent(Access::parent(left), Access::parent(right))}, left_{&packed_of(left)},
      right_{&packed_of(right)} {
    for (const Packed** operand : {&left_, &right_}) {
        if ((*operand)->state() != parent_.state) *operand = &copy_.emplace(raised(**operand, parent_.state));
    }
}

void reverse_elements(const FieldState& field, Out out, In a, std::size_t count) {
    with_constant_stride(field.stride(), [=](auto stride) {
        for (std::size_t i = 0; i < count; ++i) std::memcpy(out + i * stride, a + (count - 1 - i) * stride, stride);
    });
}

void transpose_elements(const FieldState& field, Out out, std::size_t out_pitch, In a, std::size_t pitch,
                        std::size_t rows, std::size_t columns) {
    if (rows == 0 || columns == 0) return;
    constexpr std::size_t band = 8; // Rows read side by side, so that the writes fill whole cache lines.
    with_constant_stride(field.stride(), [=](auto stride) {
        for (std::size_t top = 0; top < rows; top += band) {
            const std::size_t bottom = std::min(top + band, rows);
            for (std::size_t j = 0; j < columns; ++j) {
                const auto move = [=](std::size_t i) {
                    std::memcpy(out + (j * out_pitch + i) * stride, a + (i * pitch + j) * stride, stride);
                };
                if (bottom - top == band) {
#pragma GCC unroll 8
                    for (std::size_t i = 0; i < band; ++i) move(top + i);
                } else {
                    for (std::size_t i = top; i < bottom; ++i) move(i);
                }
            }
        }
    });
}

} // namespace nimbers::detail
