// What the parser says of text that it cannot read.

#include "expression/syntax/parser.hpp"

#include "core/text.hpp"

namespace nimbers::detail {

void Parser::fail(Token token, const std::string& message) {
    throw ParseError{message, token.begin, token.end - token.begin};
}

void Parser::fail_on_missing_operand() const {
    if (token_.symbol != Symbol::end) fail(token_, "expected a label, a name or '(' before " + quote(spelling(token_)));
    fail(token_, consumed_ == 0 ? "the expression is empty" : "the expression ends where a value should follow");
}

void Parser::fail_after_operand(std::string_view expected) const {
    const Symbol symbol = token_.symbol;
    if (depth_ == 0 && (symbol == Symbol::close_parenthesis || symbol == Symbol::close_bracket)) {
        fail(token_, quote(spelling(token_)) + " closes nothing");
    }
    const char* way_out = symbol == Symbol::name || symbol == Symbol::open_parenthesis ? "\na product needs a *" : "";
    if (symbol == Symbol::comma) way_out = "\nthere are no lists, and a label has no separators between its digits";
    fail(token_, "expected " + std::string{expected} + " before " + quote(spelling(token_)) + way_out);
}

void Parser::fail_on_unclosed(Token open) const {
    fail(open, quote(spelling(open)) + " is never closed");
}

void Parser::fail_in_integer_arithmetic(Token token) const {
    fail(token,
         quote(spelling(token)) + " belongs to the field, but exponents, counts and brackets hold ordinary integers");
}

void Parser::fail_on_length() {
    throw LimitExceeded{"an expression is limited to 2^24 labels, names and operations"};
}

void Parser::fail_on_remainder() const {
    fail(token_, "'%' belongs to integer arithmetic\nput it in brackets, as in [7 % 3]");
}

void Parser::fail_on_integer_operand() const {
    const Node& node = out_.nodes.back();
    fail({Symbol::name, node.begin, node.end},
         "this is an integer, not an element of the field\nput integer "
         "arithmetic in brackets, as in [order(4) + 1], or write times(k, x) for a multiple");
}

void Parser::fail_on_unknown_function(Token name) const {
    const bool is_field = to_lower(spelling(name)) == "gf";
    fail(name, "unknown function " + quote(spelling(name)) + "\nthe functions are " + function_names() +
                   (is_field ? "\na field is named with --field, and nimber field describes it" : ""));
}

void Parser::fail_on_arity(const Signature& function, Start from) const {
    fail({Symbol::name, from.offset, consumed_},
         "wrong number of arguments to " + std::string{function.name} + "\nwrite " + std::string{function.usage});
}

void Parser::fail_on_depth(const char* what, std::size_t limit) const {
    LimitExceeded error{what + (" is limited to " + std::to_string(limit) + " levels")};
    error.set_place({token_.begin, token_.end - token_.begin});
    throw LimitExceeded{error};
}

} // namespace nimbers::detail
