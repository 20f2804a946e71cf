#include "verify/report.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <set>

namespace nimbers::detail {
namespace {

/// The text of a subtree, without parentheses around the whole of it.
std::string bare_text(const Syntax& syntax, std::uint32_t index) {
    std::string_view text = trim(syntax.text_of(syntax.nodes[index]));
    const auto is_enclosed = [&] {
        std::size_t depth = 0;
        for (std::size_t i = 0; i + 1 < text.size(); ++i) {
            if (text[i] == '(') ++depth;
            if (text[i] == ')') --depth;
            if (depth == 0) return false;
        }
        return depth == 1;
    };
    while (is_enclosed()) text = trim(text.substr(1, text.size() - 2));
    return excerpt(text);
}

/// Whether an integer subtree is never negative.
bool is_natural(const Syntax& syntax, std::uint32_t root) {
    return std::none_of(&syntax.nodes[syntax.nodes[root].first], &syntax.nodes[root] + 1, [&](const Node& node) {
        if (node.sort != Sort::integer) return false;
        if (node.operation == Operation::literal) return node.is_long && syntax.long_literals[node.value].sign() < 0;
        return node.operation == Operation::negate || node.operation == Operation::subtract;
    });
}

/// What must be true, beyond its operands being defined, for a node that varies to have a value; or the empty string.
std::string condition_of(const Syntax& syntax, std::uint32_t index, const Field& field) {
    const Node& node = syntax.nodes[index];
    const auto text = [&](std::uint32_t position) { return bare_text(syntax, syntax.operand(index, position)); };
    const auto nonzero = [&](std::uint32_t position) {
        const Node& operand = syntax.nodes[syntax.operand(index, position)];
        const bool is_certain = operand.operation == Operation::literal && !syntax.literal(operand).is_zero();
        return is_certain ? "" : text(position) + " != 0";
    };
    const auto last_is_literal = [&] { return syntax.nodes[index - 1].operation == Operation::literal; };
    const bool is_integer = node.sort == Sort::integer;
    switch (node.operation) {
    case Operation::divide: return is_integer ? text(1) + " is not 0 and divides " + text(0) : nonzero(1);
    case Operation::inverse:
    case Operation::order: return nonzero(0);
    case Operation::power:
        if (is_natural(syntax, index - 1)) return "";
        if (is_integer) return text(1) + " >= 0";
        return last_is_literal() || nonzero(0).empty() ? nonzero(0) : nonzero(0) + " or " + text(1) + " >= 0";
    case Operation::sqrt: return field.characteristic() != 2 && field.is_finite() ? text(0) + " is a square" : "";
    case Operation::from_label:
        if (field.is_finite()) return bare_text(syntax, index) + " is in the field";
        return is_natural(syntax, index - 1) ? "" : text(0) + " >= 0";
    case Operation::trace:
    case Operation::norm: return node.arity == 1 || last_is_literal() ? "" : text(1) + " is the degree of a subfield";
    case Operation::mex:
        return field.is_finite() && field.size() <= node.arity ? bare_text(syntax, index) + " is in the field" : "";
    case Operation::log: return bare_text(syntax, index) + " exists";
    default: return "";
    }
}

std::vector<std::string> conditions_of(const Question& question) {
    std::vector<std::string> conditions;
    if (question.function) conditions.emplace_back(question.text + " is defined");
    std::set<std::string> seen;
    for (const Syntax* side : question.folded.sides()) {
        for (std::uint32_t index = 0; index < side->nodes.size(); ++index) {
            if (!side->nodes[index].varies) continue;
            std::string condition = condition_of(*side, index, question.field);
            if (!condition.empty() && seen.insert(condition).second) conditions.push_back(std::move(condition));
        }
    }
    return conditions;
}

/// The first literal outside the prime field that multiplies or divides something that varies.
std::optional<Integer> suspect_coefficient_of(const Syntax& side, Word p) {
    std::optional<std::uint32_t> first;
    // From the root down, so that each factor of a product that varies is known to be one.
    std::vector<bool> is_factor(side.nodes.size());
    for (auto index = static_cast<std::uint32_t>(side.nodes.size()); index-- > 0;) {
        const Node& node = side.nodes[index];
        const bool is_product = node.operation == Operation::multiply || node.operation == Operation::divide;
        if (is_product ? node.varies || is_factor[index] : node.operation == Operation::negate && is_factor[index]) {
            for (std::uint32_t i = 0; i < node.arity; ++i) is_factor[side.operand(index, i)] = true;
        }
        if (is_factor[index] && node.is_plain_label() && side.literal(node) >= p) first = index;
    }
    if (!first) return std::nullopt;
    return side.literal(side.nodes[*first]);
}

} // namespace

Verification open_verification(const Question& question, Verification::Method method) {
    Verification verification;
    verification.method = method;
    verification.identity = question.text;
    verification.field = question.field.name();
    verification.assumptions = question.options.assumptions;
    verification.integers = question.options.integers;
    verification.where = conditions_of(question);
    return verification;
}

void refute(Verification& verification, const Question& question, const Point& point, const Job& job) {
    verification.counterexample = counterexample_at(question, point, job);
    if (!verification.counterexample) {
        throw Error{"two evaluations of the identity at one point disagree, so there is no verdict"};
    }
    verification.verdict = Verdict::refuted;
    for (const Syntax* side : {&question.written.identity.left, &question.written.identity.right}) {
        if (const auto coefficient = suspect_coefficient_of(*side, question.field.characteristic())) {
            verification.hint = "the coefficient " + abbreviate(*coefficient) +
                                " is a label, not a count; --integers reads literals as 1 + 1 + ... + 1";
            return;
        }
    }
}

std::string defined_nowhere(const Question& question) {
    if (question.written.assumptions.empty()) return "the identity is defined nowhere";
    return "the identity is defined nowhere under the assumptions: no point is defined and meets them";
}

std::string count_points(std::uint64_t count, std::string_view kind) {
    return counted(count, kind.empty() ? "point" : std::string{kind} + " point");
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t kept_bytes = 400;
    std::string line;
    if (text.size() <= 3 * kept_bytes) {
        line = text;
    } else {
        std::size_t head = kept_bytes;
        std::size_t tail = text.size() - kept_bytes;
        while (head > 0 && is_continuation_byte(text[head])) --head;
        while (tail < text.size() && is_continuation_byte(text[tail])) ++tail;
        line = std::string{text.substr(0, head)} + " … " + std::string{text.substr(tail)};
    }
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

} // namespace nimbers::detail
