#include "expression/notation.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/ordinals/ordinal_field.hpp>

#include "core/digit_radix.hpp"
#include "field/access.hpp"

namespace nimbers::detail {
namespace {

/// "x^3", "x", or nothing for the exponent 0.
std::string written_power(std::string_view name, const Integer& exponent) {
    if (exponent.is_zero()) return "";
    return exponent == 1 ? std::string{name} : std::string{name} + '^' + exponent.str();
}

/// Adds coefficient * monomial to a sum.
void append_term(std::string& sum, const std::string& coefficient, bool is_unit, const std::string& monomial) {
    if (!sum.empty()) sum += " + ";
    if (monomial.empty()) {
        sum += coefficient;
    } else if (is_unit) {
        sum += monomial;
    } else {
        sum += (coefficient.find('+') == std::string::npos ? coefficient : '(' + coefficient + ')') + '*' + monomial;
    }
    if (sum.size() > limits::line_bytes) throw LimitExceeded{"the text of one value is past the limit of 64 MiB"};
}

} // namespace

ElementNotation::ElementNotation(const Field& field, ElementForm form, Job job)
    : field_{field}, form_{form}, job_{std::move(job)} {
    if (form == ElementForm::power) {
        finite_state(field, "writing elements as powers");
        primitive_ = primitive_element(field, job_);
    }
    if (form != ElementForm::polynomial) return;
    if (field.as<OrdinalField>() && !field.as<TowerField>()) {
        throw DomainError{"the labels of " + field.name() +
                          " are ranks, not polynomials in a generator\n"
                          "embed it in GF(2^" +
                          std::to_string(field.degree()) + ") first"};
    }
    if (const std::optional<Tower> tower = field.as<Tower>()) {
        for (unsigned level = tower->top_level(); level-- > 0;) steps_.push_back({"a", std::size_t{1} << level});
    } else {
        for (const FieldState* top = Access::parent(field).state.get(); top->base() != nullptr; top = top->base()) {
            if (top->degree() > top->base()->degree()) steps_.push_back({"a", top->base()->degree()});
        }
    }
    if (steps_.size() == 1) return;
    for (std::size_t i = 0; i < steps_.size(); ++i) steps_[i].name += std::to_string(steps_.size() - i);
}

std::string ElementNotation::operator()(const Element& a) const {
    if (writes_labels()) {
        return format_label(a.label(), form_ == ElementForm::decimal ? Notation::decimal : Notation::hexadecimal);
    }
    if (a.is_zero()) return "0";
    if (is_one(a)) return "1";
    return form_ == ElementForm::power ? written_power("g", log(a, primitive_, job_).value()) : in_generators(a);
}

std::string ElementNotation::operator()(const Polynomial& f, std::string_view variable) const {
    if (f.is_zero()) return (*this)(field_.zero());
    std::string text;
    for (auto power = static_cast<std::size_t>(f.degree() + 1); power-- > 0;) {
        const Element c = f.coefficient(power);
        if (!c.is_zero()) append_term(text, (*this)(c), is_one(c), written_power(variable, power));
    }
    return text;
}

// Digit i of a label goes with the monomial whose exponents are the digits of i, in the mixed base of the degrees.
std::string ElementNotation::in_generators(const Element& a) const {
    const std::vector<std::uint32_t> digits = Radix{field_.characteristic()}.digits(a.label());
    std::string text;
    for (std::size_t place = digits.size(); place-- > 0;) {
        if (digits[place] == 0) continue;
        std::string monomial;
        std::size_t rest = place;
        for (const Step& step : steps_) {
            if (rest < step.base_degree) continue;
            if (!monomial.empty()) monomial += '*';
            monomial += written_power(step.name, rest / step.base_degree);
            rest %= step.base_degree;
        }
        append_term(text, std::to_string(digits[place]), digits[place] == 1, monomial);
    }
    return text;
}

std::optional<Element> ElementNotation::named(std::string_view name) const {
    if (form_ == ElementForm::power && name == "g") return primitive_;
    const auto step = std::ranges::find(steps_, name, &Step::name);
    if (step == steps_.end()) return std::nullopt;
    return field_.element(integer_power(field_.characteristic(), step->base_degree));
}

} // namespace nimbers::detail
