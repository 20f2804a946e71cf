#include <nimbers/nimber/bulk.hpp>

#include "kernels/binary/arrays.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

namespace nimbers::detail {
namespace {

[[noreturn]] void reject_lengths(const char* operation, std::size_t first, std::size_t second) {
    throw DomainError{"bulk::" + std::string{operation} + " needs arrays of one length, but got " +
                      std::to_string(first) + " and " + std::to_string(second)};
}

[[noreturn]] void reject_overlap(const char* operation) {
    throw DomainError{"the output of bulk::" + std::string{operation} +
                      " overlaps an operand in part\nuse the very same array, or a separate one"};
}

void check_arrays(const char* operation, std::size_t bytes, InputArray x, OutputArray out) {
    if (x.count != out.count) reject_lengths(operation, x.count, out.count);
    const auto from = reinterpret_cast<std::uintptr_t>(x.data);
    const auto to = reinterpret_cast<std::uintptr_t>(out.data);
    if (from != to && std::max(from, to) - std::min(from, to) < x.count * bytes) reject_overlap(operation);
}

template <class Value>
void check_nonzero(InputArray x) {
    const auto* const first = static_cast<const Value*>(x.data);
    if (const auto* const zero = std::find(first, first + x.count, Value{}); zero != first + x.count) {
        throw DivisionByZero{"division by zero: bulk::invert found 0 at index " + std::to_string(zero - first)};
    }
}

} // namespace

void bulk_add(std::size_t bytes, InputArray x, InputArray y, OutputArray out) {
    for (const InputArray operand : {x, y}) check_arrays("add", bytes, operand, out);
    kernel().add(out.data, x.data, y.data, out.count * bytes);
}

void bulk_multiply(std::size_t bytes, InputArray x, InputArray y, OutputArray out) {
    for (const InputArray operand : {x, y}) check_arrays("multiply", bytes, operand, out);
    label_arrays(bytes).multiply(out.data, x.data, y.data, out.count);
}

void bulk_scale(std::size_t bytes, const void* factor, InputArray x, OutputArray out) {
    check_arrays("scale", bytes, x, out);
    label_arrays(bytes).scale(out.data, factor, x.data, out.count);
}

void bulk_add_scaled(std::size_t bytes, const void* factor, InputArray x, OutputArray out) {
    check_arrays("add_scaled", bytes, x, out);
    label_arrays(bytes).add_scaled(out.data, factor, x.data, out.count);
}

void bulk_dot(std::size_t bytes, InputArray x, InputArray y, void* out) {
    if (x.count != y.count) reject_lengths("dot", x.count, y.count);
    label_arrays(bytes).dot(out, x.data, y.data, x.count);
}

void bulk_invert(std::size_t bytes, InputArray x, OutputArray out) {
    check_arrays("invert", bytes, x, out);
    switch (bytes) {
    case 1: check_nonzero<Nimber8>(x); break;
    case 2: check_nonzero<Nimber16>(x); break;
    case 4: check_nonzero<Nimber32>(x); break;
    case 8: check_nonzero<Nimber64>(x); break;
    default: check_nonzero<Nimber128>(x);
    }
    invert_labels(out.data, x.data, bytes, out.count);
}

} // namespace nimbers::detail
