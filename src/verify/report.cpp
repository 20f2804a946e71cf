#include "verify/report.hpp"

#include <nimbers/models.hpp>

#include "core/text.hpp"
#include "verify/conditions.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Whether a trace or a norm from the whole field has another in its argument.
bool has_nested_trace(const Syntax& side) {
    std::optional<std::uint32_t> last;
    for (std::uint32_t index = 0; index < side.nodes.size(); ++index) {
        const Node& node = side.nodes[index];
        if (node.operation != Operation::trace && node.operation != Operation::norm) continue;
        if (node.arity < 3 && last && *last >= node.first) return true;
        last = index;
    }
    return false;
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
    verification.field = question.in_ordinals ? "ordinals" : question.field.name();
    verification.assumptions = question.options.assumptions;
    verification.integers = question.options.integers;
    verification.where = conditions_of(question);
    verification.hint = scope_hint(question);
    return verification;
}

Verification with_assumed_laws(Verification verification, Field field) {
    while (const std::optional<ExtensionField> extension = field.as<ExtensionField>()) field = extension->base();
    if (verification.verdict == Verdict::proved && field.as<CustomField>() &&
        field.size() > limits::custom_checked_size) {
        verification.where.push_back("the product of " + field.name() + " obeys the field laws");
    }
    return verification;
}

void refute(Verification& verification, const Question& question, const Point& point, const Job& job) {
    std::optional<Counterexample> counterexample = counterexample_at(question, point, job);
    if (!counterexample) throw Error{"two evaluations of the identity at one point disagree, so there is no verdict"};
    refute(verification, question, *std::move(counterexample));
}

void refute(Verification& verification, const Question& question, Counterexample counterexample) {
    verification.counterexample = std::move(counterexample);
    verification.verdict = Verdict::refuted;
    std::string& hint = verification.hint;
    hint.clear();
    const Claim& identity = question.written.identity;
    const Word p = question.field.characteristic();
    std::optional<Integer> coefficient = suspect_coefficient_of(identity.left, p);
    if (!coefficient) coefficient = suspect_coefficient_of(identity.right, p);
    if (coefficient) {
        hint = "the coefficient " + abbreviate(*coefficient) +
               " is a label, not a count; --integers reads literals as 1 + 1 + ... + 1";
    }
    if (has_nested_trace(identity.left) || has_nested_trace(identity.right)) {
        (hint += hint.empty() ? "" : "; ") += "the outer trace or norm is taken from the whole field; trace(x, d, n) "
                                              "and norm(x, d, n) start from the subfield of degree n";
    }
}

std::string scope_hint(const Question& question) {
    const std::vector<std::string> names = variables_used_as_integers(question);
    if (names.empty()) return "";
    const std::string& name = names.front();
    return name + " is a variable of the field, and as an integer it is only a label; for a parameter, use --for " +
           name + " or --for " + name + "=A..B";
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
