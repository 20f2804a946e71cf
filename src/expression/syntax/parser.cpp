//   sum     = product { ("+" | "-") product }
//   product = signed { ("*" | "/") signed }
//   signed  = ("+" | "-") signed | power
//   power   = [star] primary [ "^" signed ]
//   primary = label | name | name "(" [ sum { "," sum } ] ")" | "(" sum ")" | "[" sum "]"

#include "expression/syntax/syntax.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>

#include "core/text.hpp"
#include "expression/syntax/lexer.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace nimbers::detail {
namespace {

struct Signature {
    std::string_view name;
    Operation operation;
    Sort result;
    std::uint32_t fewest;
    std::uint32_t most;
    int integer_position; ///< Which argument is an integer, or -1.
    std::string_view usage;
};

constexpr Signature function_signatures[] = {
    {"inv", Operation::inverse, Sort::element, 1, 1, -1, "inv(x)"},
    {"sqrt", Operation::sqrt, Sort::element, 1, 1, -1, "sqrt(x)"},
    {"frob", Operation::frobenius, Sort::element, 1, 2, 1, "frob(x) or frob(x, k)"},
    {"times", Operation::times, Sort::element, 2, 2, 0, "times(k, x)"},
    {"trace", Operation::trace, Sort::element, 1, 2, 1, "trace(x) or trace(x, d)"},
    {"norm", Operation::norm, Sort::element, 1, 2, 1, "norm(x) or norm(x, d)"},
    {"order", Operation::order, Sort::integer, 1, 1, -1, "order(x)"},
    {"degree", Operation::degree, Sort::integer, 1, 1, -1, "degree(x)"},
    {"log", Operation::log, Sort::integer, 2, 2, -1, "log(x, base)"},
    {"mex", Operation::mex, Sort::element, 0, UINT32_MAX, -1, "mex(a, b, ...)"},
};

const Signature* find_function(std::string_view name) {
    const auto* const found = std::ranges::find(function_signatures, name, &Signature::name);
    return found == std::end(function_signatures) ? nullptr : found;
}

/// Parses one expression, up to the end of the text or a relation. Each rule takes the sort that its place calls for.
class Parser {
public:
    Parser(std::string_view text, std::uint32_t offset, Syntax& out) : text_{text}, out_{out}, consumed_{offset} {
        if (text.size() > limits::line_bytes) throw LimitExceeded{"an expression is limited to 64 MiB of text"};
        out.text = text;
        out.long_literals.clear();
        out.variables.clear();
        token_ = next_token(text, offset);
    }

    /// Returns the token that ended the expression.
    Token parse(Sort sort = Sort::element) {
        sum(sort);
        if (token_.symbol != Symbol::end && token_.symbol < Symbol::assign) fail_after_operand("an operator");
        return token_;
    }

private:
    /// Where a subtree starts, among the nodes and in the text.
    struct Start {
        std::uint32_t node;
        std::uint32_t offset;
    };

    Start start() const { return {static_cast<std::uint32_t>(out_.nodes.size()), token_.begin}; }
    std::string_view spelling(Token token) const { return text_.substr(token.begin, token.end - token.begin); }

    Token advance() {
        consumed_ = token_.end;
        return std::exchange(token_, next_token(text_, token_.end));
    }

    bool accept(Symbol symbol) {
        if (token_.symbol != symbol) return false;
        advance();
        return true;
    }

    void emit(Operation operation, Sort sort, std::uint32_t arity, Start from, Word value = 0, bool is_long = false) {
        if (operation == Operation::variable) after_last_variable_ = out_.nodes.size() + 1;
        const bool varies = after_last_variable_ > from.node;
        out_.nodes.push_back(
            {operation, sort, is_long, varies, open_stars_ != 0, arity, from.node, from.offset, consumed_, value});
    }

    /// Checks that the subtree just parsed may be an operand.
    void require(Sort sort) const {
        if (out_.nodes.back().sort != sort) fail_on_integer_operand();
    }

    void descend() {
        if (++depth_ > limits::nesting) fail_on_depth();
    }

    void sum(Sort sort) {
        const Start from = start();
        product(sort);
        while (token_.symbol == Symbol::plus || token_.symbol == Symbol::circled_plus ||
               token_.symbol == Symbol::minus) {
            const Operation operation = take_operator(sort) == Symbol::minus ? Operation::subtract : Operation::add;
            product(sort);
            require(sort);
            emit(operation, sort, 2, from);
        }
    }

    void product(Sort sort) {
        const Start from = start();
        signed_power(sort);
        while (token_.symbol >= Symbol::star && token_.symbol <= Symbol::slash) {
            const Operation operation = take_operator(sort) == Symbol::slash ? Operation::divide : Operation::multiply;
            signed_power(sort);
            require(sort);
            emit(operation, sort, 2, from);
        }
    }

    Symbol take_operator(Sort sort) {
        require(sort);
        if (sort == Sort::integer &&
            (token_.symbol == Symbol::circled_plus || token_.symbol == Symbol::circled_times)) {
            fail_in_integer_arithmetic(token_);
        }
        return advance().symbol;
    }

    void signed_power(Sort sort) {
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
        signed_power(Sort::integer);
        emit(Operation::power, sort, 2, from);
        --depth_;
    }

    void primary(Sort sort) {
        const Start from = start();
        if (token_.symbol == Symbol::number) return literal(sort);
        if (token_.symbol == Symbol::name) {
            const Token name = advance();
            return token_.symbol == Symbol::open_parenthesis ? call(name, sort, from) : variable(name, sort, from);
        }
        if (token_.symbol != Symbol::open_parenthesis && token_.symbol != Symbol::open_bracket)
            fail_on_missing_operand();
        descend();
        const Token open = advance();
        const bool bracket = open.symbol == Symbol::open_bracket;
        sum(bracket ? Sort::integer : sort);
        close(open);
        if (bracket && sort == Sort::element) emit(Operation::from_label, sort, 1, from);
    }

    void close(Token open) {
        const bool bracket = open.symbol == Symbol::open_bracket;
        if (token_.symbol == Symbol::end) fail_on_unclosed(open);
        if (!accept(bracket ? Symbol::close_bracket : Symbol::close_parenthesis)) {
            fail_after_operand(bracket ? "an operator or ']'" : "an operator or ')'");
        }
        --depth_;
    }

    void call(Token name, Sort sort, Start from) {
        const Signature* const function = find_function(spelling(name));
        if (function == nullptr) fail_on_unknown_function(name);
        if (sort == Sort::integer && function->result == Sort::element) fail_in_integer_arithmetic(name);
        descend();
        const Token open = advance();
        std::uint32_t arity = 0;
        for (bool more = token_.symbol != Symbol::close_parenthesis; more; more = accept(Symbol::comma)) {
            const Sort argument =
                static_cast<int>(arity++) == function->integer_position ? Sort::integer : Sort::element;
            sum(argument);
            require(argument);
        }
        close(open);
        if (arity < function->fewest || arity > function->most) fail_on_arity(*function, from);
        emit(function->operation, function->result, arity, from);
    }

    // What follows is kept out of line, so that the frames of the recursion stay small.

    [[gnu::noinline]] void literal(Sort sort) {
        const Start from = start();
        const Token number = advance();
        if (const auto word = parse_decimal_word(spelling(number)))
            return emit(Operation::literal, sort, 0, from, *word);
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

    [[gnu::noinline]] void variable(Token token, Sort sort, Start from) {
        const std::string_view name = spelling(token);
        if (const Signature* function = find_function(name)) {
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
        const auto [entry, is_new] = variable_indices_.try_emplace(name, out_.variables.size());
        if (is_new) out_.variables.emplace_back(name);
        emit(Operation::variable, sort, 0, from, entry->second);
    }

    [[noreturn, gnu::noinline]] static void fail(Token token, const std::string& message) {
        throw ParseError{message, token.begin, token.end - token.begin};
    }

    [[noreturn, gnu::noinline]] void fail_on_missing_operand() const {
        if (token_.symbol != Symbol::end)
            fail(token_, "expected a label, a name or '(' before " + quote(spelling(token_)));
        fail(token_, consumed_ == 0 ? "the expression is empty" : "the expression ends where a value should follow");
    }

    [[noreturn, gnu::noinline]] void fail_after_operand(std::string_view expected) const {
        const Symbol symbol = token_.symbol;
        if (depth_ == 0 && (symbol == Symbol::close_parenthesis || symbol == Symbol::close_bracket)) {
            fail(token_, quote(spelling(token_)) + " closes nothing");
        }
        const char* way_out =
            symbol == Symbol::name || symbol == Symbol::open_parenthesis ? "\na product needs a *" : "";
        if (symbol == Symbol::comma) way_out = "\nthere are no lists, and a label has no separators between its digits";
        fail(token_, "expected " + std::string{expected} + " before " + quote(spelling(token_)) + way_out);
    }

    [[noreturn, gnu::noinline]] void fail_on_unclosed(Token open) const {
        fail(open, quote(spelling(open)) + " is never closed");
    }

    [[noreturn, gnu::noinline]] void fail_in_integer_arithmetic(Token token) const {
        fail(token, quote(spelling(token)) +
                        " belongs to the field, but exponents, counts and brackets hold ordinary integers");
    }

    [[noreturn, gnu::noinline]] void fail_on_integer_operand() const {
        const Node& node = out_.nodes.back();
        fail({Symbol::name, node.begin, node.end}, "this is an integer, not an element of the field\nput integer "
                                                   "arithmetic in brackets, as in [order(4) + 1]");
    }

    [[noreturn, gnu::noinline]] void fail_on_unknown_function(Token name) const {
        std::string names;
        for (const Signature& function : function_signatures) (names += names.empty() ? "" : ", ") += function.name;
        const bool is_field = to_lower(spelling(name)) == "gf";
        fail(name, "unknown function " + quote(spelling(name)) + "\nthe functions are " + names +
                       (is_field ? "\na field is named with --field, and nimber field describes it" : ""));
    }

    [[noreturn, gnu::noinline]] void fail_on_arity(const Signature& function, Start from) const {
        fail({Symbol::name, from.offset, consumed_},
             "wrong number of arguments to " + std::string{function.name} + "\nwrite " + std::string{function.usage});
    }

    [[noreturn, gnu::noinline]] void fail_on_depth() const {
        LimitExceeded error{"nesting is limited to " + std::to_string(limits::nesting) + " levels"};
        error.set_place({token_.begin, token_.end - token_.begin});
        throw LimitExceeded{error};
    }

    std::string_view text_;
    Syntax& out_;
    Token token_;
    std::uint32_t consumed_; ///< The end of the last token taken.
    std::size_t depth_ = 0;
    std::size_t open_stars_ = 0;
    std::size_t after_last_variable_ = 0; ///< Among the nodes.
    std::map<std::string_view, std::size_t> variable_indices_;
};

Syntax parse_whole_text(std::string_view text, Sort sort) {
    Syntax syntax;
    if (const Token stop = Parser{text, 0, syntax}.parse(sort); stop.symbol != Symbol::end) {
        throw ParseError{"expected an expression, not an equation", stop.begin, stop.end - stop.begin};
    }
    return syntax;
}

} // namespace

Syntax parse_expression(std::string_view text) {
    return parse_whole_text(text, Sort::element);
}

Syntax parse_integer_expression(std::string_view text) {
    return parse_whole_text(text, Sort::integer);
}

void parse_statement(std::string_view text, Statement& statement) {
    statement.relation = Relation::none;
    statement.left.nodes.clear();
    statement.right.nodes.clear();
    const Token relation = Parser{text, 0, statement.left}.parse();
    if (relation.symbol == Symbol::end) return;

    statement.relation = relation.symbol == Symbol::assign  ? Relation::assign
                         : relation.symbol == Symbol::equal ? Relation::equal
                                                            : Relation::not_equal;
    statement.relation_place = {relation.begin, relation.end - relation.begin};
    if (const Token stop = Parser{text, relation.end, statement.right}.parse(); stop.symbol != Symbol::end) {
        throw ParseError{"a statement has only one =, == or !=", stop.begin, stop.end - stop.begin};
    }
}

} // namespace nimbers::detail
