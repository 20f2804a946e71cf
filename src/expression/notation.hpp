#pragma once

#include <nimbers/algebra/polynomial.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers::detail {

enum class ElementForm : std::uint8_t {
    decimal,
    hexadecimal,
    polynomial, ///< In the generator a; in a field of several steps, in their generators a1, a2, ...
    power,      ///< Of the least primitive element g.
};

/// How the elements of one field are written. The forms with letters are expressions that Sage, PARI and GAP read.
class ElementNotation {
public:
    /// Throws as primitive_element does for powers, and DomainError for polynomials where the labels are none.
    ElementNotation(const Field& field, ElementForm form, Job job = {});

    bool writes_labels() const noexcept { return form_ == ElementForm::decimal || form_ == ElementForm::hexadecimal; }

    /// Throws as log does for a power, and LimitExceeded past limits::line_bytes.
    std::string operator()(const Element& a) const;
    std::string operator()(const Polynomial& f, std::string_view variable = "x") const;

    /// The element that a name stands for in this notation, if any.
    std::optional<Element> named(std::string_view name) const;

private:
    /// One extension on the way up from the prime field.
    struct Step {
        std::string name;
        std::size_t base_degree;
    };

    std::string in_generators(const Element& a) const;

    Field field_;
    ElementForm form_;
    Job job_;
    std::vector<Step> steps_; ///< Highest first.
    Element primitive_;
};

} // namespace nimbers::detail
