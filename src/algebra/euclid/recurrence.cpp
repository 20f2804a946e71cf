// The shortest linear recurrence of a sequence, by the method of Berlekamp and Massey.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/arrays.hpp"
#include "algebra/work.hpp"

namespace nimbers {

Polynomial berlekamp_massey(const FieldArray& sequence, const Job& job) {
    const detail::StatePointer& state = detail::packed_of(sequence).state();
    const detail::FieldState& field = *state;
    const std::size_t count = sequence.size();
    detail::WorkMeter meter{job, "finding a recurrence", detail::work_of(field, detail::DoubleWord{count} * count / 2)};
    detail::Packed reversed{state, count};
    detail::reverse_elements(field, reversed.at(0), detail::packed_of(sequence).at(0), count);

    // Both polynomials are kept highest coefficient first. `previous` failed `gap` terms ago, by `previous_error`.
    detail::Packed current{state, count + 2};
    field.set_one(current.at(0));
    detail::Packed previous = detail::slice(current, 0, 1);
    Element previous_error = previous.get(0);
    Element error = previous_error;
    std::size_t length = 0;
    for (std::size_t n = 0, gap = 1; n < count; ++n, ++gap) {
        meter.add(detail::work_of(field, 2 * length + 1));
        field.dot(detail::Access::data(error), current.at(0), reversed.at(count - 1 - n), length + 1);
        if (error.is_zero()) continue;
        std::optional<detail::Packed> before;
        if (2 * length <= n) before = detail::slice(current, 0, length + 1);
        field.add_scaled(current.at(gap), detail::Access::data(-error / previous_error), previous.at(0),
                         previous.size());
        if (!before) continue;
        previous = *std::move(before);
        previous_error = error;
        length = n + 1 - length;
        gap = 0;
    }
    detail::Packed f{state, length + 1};
    detail::reverse_elements(field, f.at(0), current.at(0), f.size());
    return Polynomial{detail::Access::array(detail::Access::parent(sequence), std::move(f))};
}

Polynomial berlekamp_massey(const std::vector<Element>& sequence, const Job& job) {
    return berlekamp_massey(
        FieldArray{detail::common_field(sequence.empty() ? Element{} : sequence.front(), sequence), sequence}, job);
}

} // namespace nimbers
