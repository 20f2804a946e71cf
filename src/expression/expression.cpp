#include <nimbers/expression/expression.hpp>

#include "expression/evaluate/evaluator.hpp"
#include "expression/syntax/rewrite.hpp"

namespace nimbers {
namespace {

Integer evaluate_on_labels(const detail::Syntax& syntax, detail::Evaluator evaluator,
                           const std::map<std::string, Integer>& labels) {
    const auto values = detail::bind_variables(
        syntax, labels, [&](const Integer& n) { return detail::for_variable(evaluator.from_label(n)); });
    return detail::label_of(evaluator.evaluate(syntax, values));
}

void check_gives_element(const detail::Syntax& syntax) {
    if (syntax.nodes.back().sort == detail::Sort::element) return;
    throw DomainError{"order, degree, log, gcd, binomial and count give integers, not elements\n"
                      "put it in brackets to use it as a label, as in [order(4)]"};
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
    check_gives_element(*syntax_);
    const auto variables = detail::bind_variables(
        *syntax_, values, [&](const Element& a) { return detail::for_variable(field.element(a)); });
    return std::get<Element>(detail::Evaluator{field, job}.evaluate(*syntax_, variables));
}

TransfiniteNimber Expression::evaluate_transfinite(const std::map<std::string, TransfiniteNimber>& values,
                                                   const Job& job) const {
    check_gives_element(*syntax_);
    for (const auto& [name, value] : values) detail::check_not_omega(name);
    detail::Syntax syntax = *syntax_;
    detail::read_omega(syntax);
    const auto variables = detail::bind_variables(syntax, values, std::identity{});
    return std::get<TransfiniteNimber>(detail::Evaluator{detail::Ordinals{}, job}.evaluate(syntax, variables));
}

Integer Expression::evaluate_label(const Field& field, const std::map<std::string, Integer>& labels,
                                   const Job& job) const {
    return evaluate_on_labels(*syntax_, detail::Evaluator{field, job}, labels);
}

Integer Expression::evaluate_label(const DigitGroup& group, const std::map<std::string, Integer>& labels) const {
    return evaluate_on_labels(*syntax_, detail::Evaluator{group}, labels);
}

} // namespace nimbers
