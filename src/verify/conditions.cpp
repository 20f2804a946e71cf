#include "verify/conditions.hpp"

#include <nimbers/field/tower.hpp>

#include "core/text.hpp"
#include "expression/evaluate/folding.hpp"
#include "expression/syntax/rewrite.hpp"
#include "verify/intervals.hpp"
#include "verify/report.hpp"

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

/// Whether a quotient by a constant c is always whole. A polynomial modulo c depends only on its variables modulo c, so
/// if those have few values, to try them all is a proof.
bool is_always_whole(const Syntax& syntax, std::uint32_t quotient) {
    constexpr Word most_points = 256;
    constexpr std::uint32_t most_nodes = 64;
    const Node& divisor = syntax.nodes[quotient - 1];
    if (divisor.is_long || divisor.value == 0 || divisor.value > most_points) return false;
    if (quotient - syntax.nodes[quotient].first > most_nodes) return false;
    std::set<Word> variables;
    for (std::uint32_t i = syntax.nodes[quotient].first; i < quotient; ++i) {
        const Node& node = syntax.nodes[i];
        const bool is_plain_power = node.operation == Operation::power && !syntax.nodes[i - 1].varies;
        if (node.sort == Sort::element || (node.operation > Operation::multiply && !is_plain_power)) return false;
        if (node.operation == Operation::literal && bit_length(syntax.literal(node)) > 8) return false;
        if (node.operation == Operation::variable) variables.insert(node.value);
    }
    Word points = 1;
    for (std::size_t i = 0; i < variables.size() && points <= most_points; ++i) points *= divisor.value;
    if (points > most_points) return false;

    Evaluator evaluator{DigitGroup{2}};
    std::vector<Value> values(syntax.variables.size());
    for (Word point = 0; point < points; ++point) {
        Word rest = point;
        for (const Word v : variables) values[v] = Integer{std::exchange(rest, rest / divisor.value) % divisor.value};
        try {
            evaluator.evaluate(syntax, quotient, values);
        } catch (const Error&) {
            return false;
        }
    }
    return true;
}

/// Lists the conditions of one tree, each once.
class ConditionWriter {
public:
    ConditionWriter(const Syntax& syntax, const Field& field, const std::map<std::size_t, Integer>& least)
        : syntax_{&syntax}, field_{&field}, least_{&least} {}

    std::vector<std::string> all() {
        std::vector<std::string> conditions;
        std::set<std::string> seen;
        for (std::uint32_t index = 0; index < syntax_->nodes.size(); ++index) {
            // With parameters the tree is folded, so a constant that is left may have no value in this field.
            if (!syntax_->nodes[index].varies && least_->empty()) continue;
            std::string condition = of(index);
            if (!condition.empty() && seen.insert(condition).second) conditions.push_back(std::move(condition));
        }
        return conditions;
    }

private:
    const Interval& interval(std::uint32_t index) {
        if (intervals_.empty()) intervals_ = intervals_of(*syntax_, *least_);
        return intervals_[index];
    }

    /// What must be true, beyond its operands being defined, for a node to have a value; or the empty string.
    std::string of(std::uint32_t index) {
        const Syntax& syntax = *syntax_;
        const Node& node = syntax.nodes[index];
        const auto text = [&](std::uint32_t position) { return bare_text(syntax, syntax.operand(index, position)); };
        const auto is_literal = [&](std::uint32_t position) {
            return syntax.nodes[syntax.operand(index, position)].operation == Operation::literal;
        };
        const auto nonzero = [&](std::uint32_t position) {
            const std::uint32_t operand = syntax.operand(index, position);
            const bool is_certain = is_literal(position)
                                        ? !syntax.literal(syntax.nodes[operand]).is_zero()
                                        : syntax.nodes[operand].sort == Sort::integer && interval(operand).low > 0;
            return is_certain ? "" : text(position) + " != 0";
        };
        const bool is_integer = node.sort == Sort::integer;
        switch (node.operation) {
        case Operation::divide:
            if (!is_integer) return nonzero(1);
            if (is_literal(1) && is_always_whole(syntax, index)) return "";
            return text(1) + (nonzero(1).empty() ? "" : " is not 0 and") + " divides " + text(0);
        case Operation::remainder: return nonzero(1);
        case Operation::inverse:
        case Operation::order: return nonzero(0);
        case Operation::power:
            if (is_literal(1) ? syntax.literal(syntax.nodes[index - 1]).sign() >= 0 : interval(index - 1).low >= 0)
                return "";
            if (is_integer) return text(1) + " >= 0";
            return is_literal(1) || nonzero(0).empty() ? nonzero(0) : nonzero(0) + " or " + text(1) + " >= 0";
        case Operation::sqrt:
            return field_->characteristic() != 2 && field_->is_finite() ? text(0) + " is a square" : "";
        case Operation::from_label: {
            const Node& label = syntax.nodes[index - 1];
            if (label.operation == Operation::variable && !least_->contains(label.value)) return "";
            if (field_->is_finite()) return bare_text(syntax, index) + " is in the field";
            return interval(index - 1).low >= 0 ? "" : text(0) + " >= 0";
        }
        case Operation::trace:
        case Operation::norm:
            if (node.arity == 3) return membership_condition(syntax, index);
            return node.arity == 1 || is_literal(1) ? "" : text(1) + " is the degree of a subfield";
        case Operation::mex:
            return field_->is_finite() && field_->size() <= node.arity ? bare_text(syntax, index) + " is in the field"
                                                                       : "";
        case Operation::kappa: return interval(index - 1).low > 0 ? "" : text(0) + " > 0";
        case Operation::alpha: return text(0) + " is an odd prime";
        case Operation::log: return bare_text(syntax, index) + " exists";
        case Operation::sum:
        case Operation::product: return is_always_defined(index) ? "" : bare_text(syntax, index) + " is defined";
        default: return "";
        }
    }

    bool is_always_defined(std::uint32_t index) {
        const Node& node = syntax_->nodes[index];
        const Loop& loop = syntax_->loops[node.value];
        std::map<std::size_t, Integer> least;
        const auto bound = [&](std::size_t variable, std::uint32_t operand) {
            if (syntax_->nodes[operand].sort == Sort::element) return;
            least[variable] = static_cast<int>(std::max<double>(interval(operand).low, unbounded_below));
        };
        for (std::uint32_t v = 1; v < loop.body.variables.size(); ++v) bound(v, node.first + v - 1);
        if (!loop.over_field) {
            const std::uint32_t first = syntax_->operand(index, node.arity - 2);
            if (interval(index - 1).low + 1 < interval(first).high) return false;
            bound(0, first);
        }
        Evaluator evaluator{*field_, {}, 0};
        const Syntax body = fold_constants(loop.body, evaluator);
        return ConditionWriter{body, *field_, least}.all().empty();
    }

    const Syntax* syntax_;
    const Field* field_;
    const std::map<std::size_t, Integer>* least_;
    std::vector<Interval> intervals_; ///< Empty until needed.
};

} // namespace

std::string membership_condition(const Syntax& side, std::uint32_t index) {
    const std::uint32_t argument = side.operand(index, 0);
    const std::string to = bare_text(side, side.operand(index, 1));
    const std::string from = bare_text(side, index - 1);
    const Node& inner = side.nodes[argument];
    const bool is_onto_subfield = (inner.operation == Operation::trace || inner.operation == Operation::norm) &&
                                  inner.arity > 1 && bare_text(side, side.operand(argument, 1)) == from;
    std::string condition = is_onto_subfield ? "" : bare_text(side, argument) + " lies in a subfield of degree " + from;
    if (to != "1" && (side.nodes[side.operand(index, 1)].varies || side.nodes[index - 1].varies)) {
        (condition += condition.empty() ? "" : " and ") += to + " divides " + from;
    }
    return condition;
}

std::vector<std::string> variables_used_as_integers(const Question& question) {
    std::set<std::string> names;
    for (const Syntax* side : question.written.sides()) {
        for (const Node& node : side->nodes) {
            if (node.operation == Operation::variable && node.sort == Sort::integer &&
                !question.open.contains(node.value)) {
                names.insert(question.variables[node.value]);
            }
        }
    }
    return {names.begin(), names.end()};
}

std::vector<std::string> conditions_of(const Question& question, bool field_varies) {
    std::vector<std::string> conditions;
    // A value is defined in the ordinals under the conditions that it would have in the finite nimbers.
    const Field field = question.in_ordinals ? Tower{2} : question.field;
    for (const std::string& name : variables_used_as_integers(question)) {
        std::string range = "0 <= " + name;
        if (field.is_finite())
            range +=
                field_varies || !fits_word(field.size() - 1) ? " <= q - 1" : " <= " + format_label(field.size() - 1);
        conditions.push_back(std::move(range));
    }
    if (question.function) conditions.emplace_back(question.text + " is defined");
    std::set<std::string> seen;
    Evaluator evaluator{question.arithmetic(), {}, 0};
    const std::vector<const Syntax*> written = question.written.sides();
    const std::vector<const Syntax*> folded = question.folded.sides();
    for (std::size_t i = 0; i < folded.size(); ++i) {
        // An unrolled range would have conditions that name its variable.
        const std::optional<Syntax> rolled =
            written[i]->loops.empty() ? std::nullopt : std::optional{fold_constants(*written[i], evaluator)};
        for (std::string& condition : ConditionWriter{rolled ? *rolled : *folded[i], field, question.open}.all()) {
            if (seen.insert(condition).second) conditions.push_back(std::move(condition));
        }
    }
    return conditions;
}

} // namespace nimbers::detail
