#include <nimbers/expression/expression.hpp>

#include "expression/evaluate/evaluator.hpp"

namespace nimbers {
namespace {

Integer evaluate_on_labels(const detail::Syntax& syntax, detail::Evaluator evaluator,
                           const std::map<std::string, Integer>& labels) {
    const auto values =
        detail::bind_variables(syntax, labels, [&](const Integer& n) { return evaluator.from_label(n); });
    return detail::label_of(evaluator.evaluate(syntax, values));
}

} // namespace

Expression::Expression(std::string_view text)
    : syntax_{std::make_shared<const detail::Syntax>(detail::parse_expression(text))} {}

const std::string& Expression::text() const noexcept {
    return syntax_->text;
}

const std::vector<std::string>& Expression::variables() const noexcept {
    return syntax_->variables;
}

Element Expression::evaluate(const Field& field, const std::map<std::string, Element>& values, const Job& job) const {
    if (syntax_->nodes.back().sort == detail::Sort::integer) {
        throw DomainError{"order, degree, log, gcd, binomial and count give integers, not elements\nput it in brackets "
                          "to use it as a label, "
                          "as in [order(4)]"};
    }
    const auto variables = detail::bind_variables(*syntax_, values, [&](const Element& a) { return field.element(a); });
    return std::get<Element>(detail::Evaluator{field, job}.evaluate(*syntax_, variables));
}

Integer Expression::evaluate_label(const Field& field, const std::map<std::string, Integer>& labels,
                                   const Job& job) const {
    return evaluate_on_labels(*syntax_, detail::Evaluator{field, job}, labels);
}

Integer Expression::evaluate_label(const DigitGroup& group, const std::map<std::string, Integer>& labels) const {
    return evaluate_on_labels(*syntax_, detail::Evaluator{group}, labels);
}

} // namespace nimbers
