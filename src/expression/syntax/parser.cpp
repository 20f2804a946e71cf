#include "expression/syntax/parser.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/expression/limits.hpp>

#include "core/text.hpp"

namespace nimbers::detail {

Parser::Parser(std::string_view text, std::uint32_t offset, Syntax& out, const Scope& scope)
    : text_{text}, out_{out}, scope_{scope}, consumed_{offset}, depth_{scope.depth}, open_stars_{scope.open_stars} {
    if (text.size() > limits::line_bytes) throw LimitExceeded{"an expression is limited to 64 MiB of text"};
    out.nodes.clear();
    out.long_literals.clear();
    out.variables.clear();
    out.loops.clear();
    token_ = next_token(text, offset);
}

Token Parser::parse(Sort sort) {
    out_.text = text_;
    side(sort);
    if (token_.symbol != Symbol::end && token_.symbol < Symbol::assign) fail_after_operand("an operator");
    return token_;
}

Token Parser::advance() {
    consumed_ = token_.end;
    return std::exchange(token_, next_token(text_, token_.end));
}

bool Parser::accept(Symbol symbol) {
    if (token_.symbol != symbol) return false;
    advance();
    return true;
}

void Parser::emit(Operation operation, Sort sort, std::uint32_t arity, Start from, Word value, bool is_long) {
    if (operation == Operation::variable) after_last_variable_ = out_.nodes.size() + 1;
    if (out_.nodes.size() == limits::expression_nodes) fail_on_length();
    const bool varies = after_last_variable_ > from.node;
    out_.nodes.push_back(
        {operation, sort, is_long, varies, open_stars_ != 0, arity, from.node, from.offset, consumed_, value});
}

void Parser::require(Sort sort) const {
    if (out_.nodes.back().sort != sort) fail_on_integer_operand();
}

void Parser::descend() {
    if (++depth_ > limits::nesting) fail_on_depth("nesting", limits::nesting);
}

void Parser::side(Sort sort) {
    const std::size_t nodes = out_.nodes.size();
    const bool had_label = signs_.label;
    sum(sort);
    if (out_.nodes.size() == nodes + 1) signs_.label = had_label;
}

void Parser::sum(Sort sort) {
    const Start from = start();
    product(sort);
    while (token_.symbol == Symbol::plus || token_.symbol == Symbol::circled_plus || token_.symbol == Symbol::minus) {
        const Operation operation = take_operator(sort) == Symbol::minus ? Operation::subtract : Operation::add;
        product(sort);
        require(sort);
        emit(operation, sort, 2, from);
    }
}

void Parser::product(Sort sort) {
    const Start from = start();
    signed_power(sort);
    while (token_.symbol >= Symbol::star && token_.symbol <= Symbol::percent) {
        const Symbol symbol = take_operator(sort);
        const Operation operation = symbol == Symbol::slash     ? Operation::divide
                                    : symbol == Symbol::percent ? Operation::remainder
                                                                : Operation::multiply;
        signed_power(sort);
        require(sort);
        emit(operation, sort, 2, from);
    }
}

Symbol Parser::take_operator(Sort sort) {
    require(sort);
    if (sort == Sort::integer && (token_.symbol == Symbol::circled_plus || token_.symbol == Symbol::circled_times)) {
        fail_in_integer_arithmetic(token_);
    }
    if (token_.symbol == Symbol::percent) {
        if (sort == Sort::element) fail_on_remainder();
        signs_.integer_operation = true;
    }
    return advance().symbol;
}

void Parser::signed_power(Sort sort) {
    const Start from = start();
    if (token_.symbol == Symbol::plus || token_.symbol == Symbol::minus) {
        descend();
        const bool negative = advance().symbol == Symbol::minus;
        signed_power(sort);
        require(sort);
        if (negative) emit(Operation::negate, sort, 1, from);
        --depth_;
        return;
    }
    const bool starred = token_.symbol == Symbol::star;
    if (starred) {
        if (sort == Sort::integer) fail_in_integer_arithmetic(token_);
        advance();
        ++open_stars_;
    }
    primary(sort);
    if (starred) --open_stars_;
    if (token_.symbol != Symbol::caret) return;
    descend();
    take_operator(sort);
    enclosed([&] { signed_power(Sort::integer); });
    emit(Operation::power, sort, 2, from);
    --depth_;
}

void Parser::primary(Sort sort) {
    const Start from = start();
    if (token_.symbol == Symbol::number) return literal(sort);
    if (token_.symbol == Symbol::name) {
        const Token name = advance();
        return token_.symbol == Symbol::open_parenthesis ? call(name, sort, from) : variable(name, sort, from);
    }
    if (token_.symbol != Symbol::open_parenthesis && token_.symbol != Symbol::open_bracket) fail_on_missing_operand();
    descend();
    const Token open = advance();
    const bool bracket = open.symbol == Symbol::open_bracket;
    bracket ? enclosed([&] { sum(Sort::integer); }) : sum(sort);
    close(open);
    if (bracket && sort == Sort::element) emit(Operation::from_label, sort, 1, from);
}

void Parser::close(Token open) {
    const bool bracket = open.symbol == Symbol::open_bracket;
    if (token_.symbol == Symbol::end) fail_on_unclosed(open);
    if (!accept(bracket ? Symbol::close_bracket : Symbol::close_parenthesis)) {
        fail_after_operand(bracket ? "an operator or ']'" : "an operator or ')'");
    }
    --depth_;
}

void Parser::call(Token name, Sort sort, Start from) {
    const Signature* const function = find_function(spelling(name));
    if (function == nullptr) fail_on_unknown_function(name);
    if (function->operation >= Operation::sum) return loop(*function, sort, from);
    const bool is_ordinal = function->operation == Operation::kappa || function->operation == Operation::alpha;
    const Sort result = is_ordinal ? sort : function->result;
    if (sort == Sort::integer && result == Sort::element) fail_in_integer_arithmetic(name);
    descend();
    const Token open = advance();
    std::uint32_t arity = 0;
    for (bool more = token_.symbol != Symbol::close_parenthesis; more; more = accept(Symbol::comma)) {
        const Sort argument = function->sort_of_argument(arity++);
        enclosed([&] { sum(argument); });
        require(argument);
    }
    close(open);
    if (arity < function->fewest || arity > function->most) fail_on_arity(*function, from);
    const bool is_of_field = function->operation == Operation::degree && arity == 0;
    emit(is_of_field ? Operation::field_degree : function->operation, result, arity, from);
    signs_.integer_operation = signs_.integer_operation || function->result == Sort::integer;
}

void Parser::literal(Sort sort) {
    const Start from = start();
    const Token number = advance();
    if (const auto word = parse_decimal_word(spelling(number))) return emit(Operation::literal, sort, 0, from, *word);
    try {
        Integer value = parse_label(spelling(number));
        if (fits_word(value)) return emit(Operation::literal, sort, 0, from, low_word(value));
        out_.long_literals.push_back(std::move(value));
        emit(Operation::literal, sort, 0, from, out_.long_literals.size() - 1, true);
    } catch (Error& error) {
        error.set_place({number.begin, number.end - number.begin});
        throw;
    }
}

void Parser::variable(Token token, Sort sort, Start from) {
    const std::string_view name = spelling(token);
    if (const Signature* function = find_function(name); function != nullptr && function->is_reserved) {
        fail(token, std::string{name} + " is a function\nwrite " + std::string{function->usage});
    }
    if (name == "p" || name == "q") {
        if (sort == Sort::element) {
            fail(token, name == "p" ? "p is reserved for the field's characteristic, which is an integer\nuse it "
                                      "in an exponent or as a count, as in times(p, x), or choose another name"
                                    : "q is reserved for the field's size, which is an integer\nuse it in an "
                                      "exponent or as in [q - 1], or choose another name; nimber field prints it");
        }
        return emit(name == "p" ? Operation::characteristic : Operation::size, sort, 0, from);
    }
    const bool is_integer = scope_.is_integer(name);
    if (is_integer && sort == Sort::element) {
        const std::string n{name};
        fail(token, quote(name) + " stands for an integer, so it cannot also be a variable of the field\nwrite [" + n +
                        "] for the element with that label, or times(" + n + ", x) for a multiple");
    }
    (is_integer ? signs_.integer_name : signs_.label) = true;
    emit_variable(name, sort, from);
}

void Parser::emit_variable(std::string_view name, Sort sort, Start from) {
    const std::size_t next = out_.variables.size();
    const std::size_t index = scope_.outer == nullptr  ? variable_indices_.try_emplace(name, next).first->second
                              : name == scope_.running ? 0
                                                       : next;
    if (index == next) out_.variables.emplace_back(name);
    emit(Operation::variable, sort, 0, from, index);
}

} // namespace nimbers::detail
