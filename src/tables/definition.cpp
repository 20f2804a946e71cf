#include "tables/definition.hpp"

#include <nimbers/core/limits.hpp>
#include <nimbers/field/tower.hpp>

#include "core/text.hpp"
#include "expression/evaluate/array_evaluator.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

struct NamedKind {
    std::string_view name;
    std::string_view expression;
    std::string_view on_headers;
    int default_last;
};

constexpr std::array<NamedKind, 5> named_kinds{{
    {"add", "x + y", "x + y", 15},
    {"mul", "x * y", "x * y", 15},
    {"pow", "x ^ y", "x ^ y", 15},
    {"pow2", "[2^x] * [2^y]", "x * y", 8},
    {"tersum", "x + y", "x + y", 26},
}};

constexpr std::string_view list_of_kinds = "a kind is add, mul, pow, pow2, tersum, or an expression in x or in x and y";

Arithmetic default_arithmetic(std::string_view kind) {
    if (to_lower(trim(kind)) == "tersum") return DigitGroup{3};
    return Field{Tower{2}};
}

} // namespace

TableDefinition::TableDefinition(std::string_view kind, const std::optional<Arithmetic>& arithmetic)
    : expression_{trim(kind)}, arithmetic_{arithmetic ? *arithmetic : default_arithmetic(kind)} {
    const auto named = std::ranges::find(named_kinds, to_lower(expression_), &NamedKind::name);
    if (named != named_kinds.end()) {
        kind_ = named->name;
        expression_ = named->expression;
        default_last_ = named->default_last;
    }
    if (kind_ == "tersum" && base() != 3) {
        throw DomainError{"tersum adds in base 3, not in base " + std::to_string(base()) +
                          "\nthe kind add works in every field and base"};
    }
    syntax_ = parse_expression(named != named_kinds.end() ? named->on_headers : kind);
    read_variables();
    try {
        Evaluator{arithmetic_}.check(syntax_);
    } catch (const DomainError& error) {
        if (named == named_kinds.end()) throw;
        throw DomainError{error.what()}; // Its place is in text that the caller never saw.
    }
    if (const auto* field = std::get_if<Field>(&arithmetic_); field != nullptr && field->is_finite()) {
        const Integer last = field->size() - 1;
        last_index_ = has_power_headers() ? Integer{bit_length(last) - 1} : last;
    }
}

void TableDefinition::read_variables() {
    if (syntax_.variables.empty()) {
        throw ParseError{"the expression uses neither x nor y\n" + std::string{list_of_kinds}, 0, syntax_.text.size()};
    }
    for (const Node& node : syntax_.nodes) {
        if (node.operation != Operation::variable) continue;
        const std::string& name = syntax_.variables[node.value];
        if (name != "x" && name != "y") {
            const std::string cause = syntax_.nodes.size() == 1 ? "unknown kind of table " : "unknown name ";
            throw ParseError{cause + quote(name) + '\n' + std::string{list_of_kinds}, node.begin, node.place().length};
        }
        has_columns_ = has_columns_ || name == "y";
        if (node.sort == Sort::element) holds_labels_[static_cast<std::size_t>(axis_of(node.value))] = true;
    }
}

Word TableDefinition::base() const noexcept {
    const auto* field = std::get_if<Field>(&arithmetic_);
    return field != nullptr ? field->characteristic() : std::get<DigitGroup>(arithmetic_).base();
}

std::optional<Field> TableDefinition::field() const {
    const auto* field = std::get_if<Field>(&arithmetic_);
    const bool same_in_every_level =
        field != nullptr && kind_ != "expression" && (field->as<NimField>() || field->as<DigitField>());
    if (field != nullptr && !same_in_every_level) return *field;
    if (is_prime(base())) return Field{Tower{base()}};
    return std::nullopt;
}

bool TableDefinition::is_nim_power_table() const {
    return has_power_headers() && field() == Field{Tower{2}};
}

TableRange TableDefinition::default_range(Axis axis) const {
    if (axis == Axis::column && !has_columns_) return {0, 0};
    return {0, last_index_ ? std::min(*last_index_, Integer{default_last_}) : Integer{default_last_}};
}

void TableDefinition::check_index(Axis axis, const Integer& index) const {
    const auto place = [&] { return (axis == Axis::row ? "row " : "column ") + abbreviate(index); };
    if (index.sign() < 0) throw DomainError{"there is no " + place() + ": rows and columns start at 0"};
    if (last_index_ && holds_labels(axis) && index > *last_index_) {
        const Field& field = std::get<Field>(arithmetic_);
        const std::string what = has_power_headers() ? " stands for 2^" + abbreviate(index) + ", which" : "";
        throw DomainError{place() + what + " is not in " + field.name() + ", whose labels are 0 to " +
                          abbreviate(field.size() - 1)};
    }
    if (has_power_headers() && index >= limits::label_bits) {
        throw LimitExceeded{place() + " stands for a power of two past the limit: a label is limited to 2^24 bits"};
    }
    check_label(index);
}

Integer TableDefinition::header(const Integer& index) const {
    return has_power_headers() ? Integer{1} << low_word(index) : index;
}

std::size_t TableDefinition::header_bits(const Integer& x, const Integer& y) const {
    if (has_power_headers()) return std::max(low_word(x), low_word(y)) + 1;
    return std::max(bit_length(x), bit_length(y));
}

std::string TableDefinition::describe_header(const Integer& index) const {
    return has_power_headers() && index > 64 ? "2^" + format_label(index) : format_label(header(index));
}

std::string TableDefinition::describe_place(const Integer& x, const Integer& y) const {
    if (!has_columns_) return "x = " + describe_header(x);
    return "row " + describe_header(x) + ", column " + describe_header(y);
}

std::optional<Integer> TableDefinition::bound(const Integer& x, const Integer& y) const {
    if (syntax_.nodes.back().sort == Sort::integer) return std::nullopt;
    const Integer largest = header(holds_labels(Axis::column) ? std::max(x, y) : x);
    if (kind_ == "add" || kind_ == "tersum") {
        const std::size_t digits = DigitGroup{base()}.digits(largest).size();
        return integer_power(base(), digits) - 1;
    }
    const std::optional<Field> where = field();
    if (!where) return std::nullopt;
    if (where->is_finite()) return where->size() - 1;
    if (kind_ == "pow") return where->as<Tower>()->smallest_level(where->element(largest)).size() - 1;
    // What can be computed in one level stays in it.
    if (const auto arrays = ArrayEvaluator::compile(syntax_, *where, largest)) return arrays->field().size() - 1;
    return std::nullopt;
}

} // namespace nimbers::detail
