#pragma once

#include <nimbers/core/digit_group.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers {

namespace detail {
struct Syntax;
}

/// An expression in the language of `nimber eval`, parsed once. Cheap to copy, and safe to share between threads.
class Expression {
public:
    /// Throws ParseError or LimitExceeded.
    explicit Expression(std::string_view text);
    Expression(const Expression&) = default;
    Expression& operator=(const Expression&) = default;
    ~Expression() = default;

    [[nodiscard]] const std::string& text() const noexcept;
    /// The names of its variables, in order of first use.
    [[nodiscard]] const std::vector<std::string>& variables() const noexcept;

    /// Its value in a field. Throws DomainError if the value does not exist, if a variable has none, or if the
    /// expression gives an integer, as order(x) does. Errors carry their place in text().
    [[nodiscard]] Element evaluate(const Field& field, const std::map<std::string, Element>& values = {},
                                   const Job& job = {}) const;

    /// Its value in the field `ordinals`, where w and ω are omega, though variables() lists them. Throws as evaluate
    /// does.
    [[nodiscard]] TransfiniteNimber evaluate_transfinite(const std::map<std::string, TransfiniteNimber>& values = {},
                                                         const Job& job = {}) const;

    /// What `nimber eval` prints: the label of its value, or the integer that it gives, which may be negative.
    [[nodiscard]] Integer evaluate_label(const Field& field, const std::map<std::string, Integer>& labels = {},
                                         const Job& job = {}) const;
    /// The same with carry-free digits, where only sums, differences and `times` exist.
    [[nodiscard]] Integer evaluate_label(const DigitGroup& group,
                                         const std::map<std::string, Integer>& labels = {}) const;

    friend const detail::Syntax& syntax_of(const Expression& expression) noexcept { return *expression.syntax_; }

private:
    std::shared_ptr<const detail::Syntax> syntax_;
};

} // namespace nimbers
