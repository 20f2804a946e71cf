#include "expression/explain/working.hpp"

#include <nimbers/field/tower.hpp>

#include "expression/explain/worksheet.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

constexpr std::size_t max_explained_nodes = 1000;

/// The text of a subtree on one line, with each variable's label in place of its name.
std::string substituted_text(const Worksheet& sheet, const Syntax& syntax, std::uint32_t root,
                             std::span<const Value> variables) {
    std::string text;
    std::uint32_t copied = syntax.nodes[root].begin;
    for (std::uint32_t i = syntax.nodes[root].first; i <= root; ++i) {
        const Node& node = syntax.nodes[i];
        if (node.operation != Operation::variable) continue;
        const Integer value = label_of(variables[node.value]);
        text += syntax.text.substr(copied, node.begin - copied);
        text += value.sign() < 0 ? "(" + sheet.label(value) + ")" : sheet.label(value);
        copied = node.end;
    }
    text += syntax.text.substr(copied, syntax.nodes[root].end - copied);
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return text;
}

void work_by_hand(Worksheet& sheet, const Arithmetic& arithmetic, Operation operation, const Integer& a,
                  const Integer& b) {
    if (std::max(bit_length(a), bit_length(b)) > Worksheet::max_label_bits) {
        throw LimitExceeded{"the working is shown for labels of up to " + std::to_string(Worksheet::max_label_bits) +
                            " bits"};
    }
    const auto* const field = std::get_if<Field>(&arithmetic);
    const Word base = field != nullptr ? field->characteristic() : std::get<DigitGroup>(arithmetic).base();
    if (operation != Operation::multiply) {
        const bool subtract = operation == Operation::subtract;
        if (base != 2) return work_digit_sum(sheet, base, a, b, subtract);
        const auto text = [&](const char* sign) { return sheet.label(a) + sign + sheet.label(b); };
        if (subtract) sheet.write(text(" - "), text(" + "), "each element is its own negative");
        return work_nim_sum(sheet, a, b);
    }
    if (*field == Tower{2} || field->as<NimField>()) return work_nim_product(sheet, a, b);
    work_digit_product(sheet, *field, a, b);
}

} // namespace

void Worksheet::check_length(std::size_t bytes) {
    if (bytes > max_bytes) throw LimitExceeded{"the working is longer than the limit of 16 MiB"};
}

void Worksheet::write(const std::string& left, const std::string& right, std::string_view reason) {
    std::string line = left + " = " + right;
    if (left == right || !equations_.insert(line).second) return;
    check_length(bytes_ += line.size());
    if (!reason.empty()) (line += "  # ") += reason;
    lines_.push_back(std::move(line));
}

std::vector<std::string> Worksheet::conclude(const std::string& left, const std::string& right) && {
    const auto unspaced = [](std::string text) {
        std::erase(text, ' ');
        return text;
    };
    std::string line = left + " = " + right;
    if (lines_.empty() || unspaced(lines_.back()) != unspaced(line)) lines_.push_back(std::move(line));
    return std::move(lines_);
}

std::string sum_text(const std::vector<std::string>& terms) {
    std::string text;
    for (const std::string& term : terms) (text += text.empty() ? "" : " + ") += term;
    return text.empty() ? "0" : text;
}

std::vector<std::string> show_working(Evaluator& evaluator, const Syntax& syntax, std::span<const Value> variables,
                                      Notation notation) {
    if (syntax.nodes.size() > max_explained_nodes) {
        throw LimitExceeded{"the working is shown for up to " + std::to_string(max_explained_nodes) +
                            " labels and operations"};
    }
    const auto label_at = [&](std::uint32_t index) { return label_of(evaluator.evaluate(syntax, index, variables)); };
    const Integer result = label_at(syntax.root());

    Worksheet sheet{notation};
    const auto text_at = [&](std::uint32_t index) { return substituted_text(sheet, syntax, index, variables); };
    for (std::uint32_t i = 0; i <= syntax.root(); ++i) {
        const Node& node = syntax.nodes[i];
        if (node.sort == Sort::integer || (node.arity == 0 && !node.is_loop())) continue;
        if (node.operation >= Operation::add && node.operation <= Operation::multiply) {
            work_by_hand(sheet, evaluator.arithmetic(), node.operation, label_at(syntax.operand(i, 0)),
                         label_at(i - 1));
        } else {
            sheet.write(text_at(i), sheet.label(label_at(i)));
        }
    }
    std::string whole = text_at(syntax.root());
    if (syntax.nodes.back().sort == Sort::integer && result.sign() >= 0) whole = "[" + whole + "]";
    const std::string value = sheet.label(result);
    return std::move(sheet).conclude(whole, value);
}

} // namespace nimbers::detail
