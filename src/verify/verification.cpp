#include <nimbers/verify/verification.hpp>

#include <nimbers/core/label.hpp>

#include "core/text.hpp"
#include "verify/report.hpp"

#include <algorithm>
#include <ostream>

namespace nimbers {
namespace {

std::string comma_separated(const std::vector<std::string>& items) {
    std::string list;
    for (const std::string& item : items) list.append(list.empty() ? "" : ", ").append(detail::excerpt(item));
    return list;
}

/// "k = 1..4" or "every n >= 0".
std::string range_text(const std::string& parameter) {
    const std::size_t sign = parameter.find('=');
    if (sign == std::string::npos) return "every " + parameter + " >= 0";
    return std::string{detail::trim(std::string_view{parameter}.substr(0, sign))} + " = " +
           std::string{detail::trim(std::string_view{parameter}.substr(sign + 1))};
}

} // namespace

std::vector<std::pair<std::string, std::string>> detail::labels_at(const Counterexample& found) {
    std::vector<std::pair<std::string, std::string>> labels;
    labels.reserve(found.parameters.size() + found.point.size() + found.transfinite_point.size());
    for (const auto& [name, value] : found.parameters) labels.emplace_back(name, format_label(value));
    for (const auto& [name, value] : found.point) labels.emplace_back(name, format_label(value.label()));
    for (const auto& [name, value] : found.transfinite_point) labels.emplace_back(name, bracketed(value.label()));
    return labels;
}

std::string detail::side_text(const std::optional<Integer>& finite, const std::optional<Ordinal>& infinite) {
    return finite ? format_label(*finite) : infinite ? bracketed(*infinite) : "";
}

std::string detail::point_text(const Counterexample& counterexample) {
    std::string point;
    for (const auto& [name, label] : labels_at(counterexample)) {
        point.append(point.empty() ? "" : ", ").append(name).append(" = ").append(label);
    }
    return point;
}

std::string_view to_string(Verdict verdict) noexcept {
    switch (verdict) {
    case Verdict::proved: return "proved";
    case Verdict::refuted: return "refuted";
    default: return "undecided";
    }
}

std::string_view to_string(Verification::Method method) noexcept {
    switch (method) {
    case Verification::Method::evaluation: return "evaluation";
    case Verification::Method::exhaustive: return "exhaustive";
    case Verification::Method::symbolic: return "symbolic";
    case Verification::Method::search: return "search";
    default: return "sampling";
    }
}

std::string detail::report_of(const Verification& verification, std::string_view separator) {
    std::string report;
    const auto add = [&](std::string_view heading, std::string_view text) {
        if (!text.empty()) report.append(separator).append(heading).append(": ").append(text);
    };
    for (const char letter : to_string(verification.verdict)) report += static_cast<char>(letter - 'a' + 'A');
    report += " " + detail::excerpt(verification.identity) + " in " + verification.field;
    if (verification.integers) add("literals", "each is 1 + 1 + ... + 1");
    std::vector<std::string> ranges(verification.parameters.size());
    std::ranges::transform(verification.parameters, ranges.begin(), range_text);
    add("for", comma_separated(ranges));
    add("assuming", comma_separated(verification.assumptions));
    if (const auto& found = verification.counterexample) {
        add("at", detail::point_text(*found));
        add("left side", side_text(found->left, found->infinite_left));
        add("right side", side_text(found->right, found->infinite_right));
    } else {
        add("where", comma_separated(verification.where));
    }
    add(to_string(verification.method), verification.reason);
    for (const std::string& step : verification.tried) add("tried", step);
    if (verification.error_exponent) {
        add("error bound", "a false identity passes these random points with probability at most 2^-" +
                               std::to_string(*verification.error_exponent));
    }
    add("hint", verification.hint);
    return report;
}

std::string to_string(const Verification& verification) {
    return detail::report_of(verification, "\n  ");
}

std::ostream& operator<<(std::ostream& stream, Verdict verdict) {
    return stream << to_string(verdict);
}

std::ostream& operator<<(std::ostream& stream, Verification::Method method) {
    return stream << to_string(method);
}

std::ostream& operator<<(std::ostream& stream, const Verification& verification) {
    return stream << to_string(verification);
}

} // namespace nimbers
