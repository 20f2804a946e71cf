#pragma once

//   sum     = product { ("+" | "-") product }
//   product = signed { ("*" | "/" | "%") signed }
//   signed  = ("+" | "-") signed | power
//   power   = [star] primary [ "^" signed ]
//   primary = label | name | name "(" [ sum { "," sum } ] ")" | "(" sum ")" | "[" sum "]" | loop
//   loop    = ("sum" | "prod") "(" sum "," name [ "," sum "," sum ] ")" | "count" "(" sum relation sum "," name ")"

#include "expression/syntax/functions.hpp"
#include "expression/syntax/lexer.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace nimbers::detail {

/// What integer arithmetic has outside every bracket, exponent and argument, where it might have been meant as the
/// field's.
struct Signs {
    bool count = false;
    bool integer_operation = false;
    bool integer_name = false;
    bool label = false; ///< A variable of the field.
};

/// The names that a parser knows: those of the loops around it, from the inside out, and then `integers`.
struct Scope {
    IntegerNames integers{};
    const Scope* outer = nullptr;
    std::string_view running{};
    bool runs_over_field = false;
    std::size_t loops = 0;
    std::size_t depth = 0;
    std::size_t open_stars = 0;

    bool is_integer(std::string_view name) const {
        if (outer == nullptr) return std::ranges::find(integers, name) != integers.end();
        return name == running ? !runs_over_field : outer->is_integer(name);
    }
};

/// Calls read(Sort::element), and if that is no reading, read(Sort::integer), which says whether it is one.
template <class Read>
void read_in_either_sort(Read read) {
    try {
        read(Sort::element);
    } catch (const ParseError&) {
        try {
            if (read(Sort::integer)) return;
        } catch (const ParseError&) {
            // The first fault is the one to report.
        }
        throw;
    }
}

Relation relation_of(Token token);

/// Throws unless the roots of two sides have one sort. A lone number takes the sort of the other side.
void match_sorts(Node& left, Node& right);

/// Parses one expression, up to the end of the text or a relation. Each rule takes the sort that its place calls for.
class Parser {
public:
    Parser(std::string_view text, std::uint32_t offset, Syntax& out, const Scope& scope);
    /// Returns the token that ended the expression.
    Token parse(Sort sort);
    const Signs& signs() const noexcept { return signs_; }

private:
    /// Where a subtree starts, among the nodes and in the text.
    struct Start {
        std::uint32_t node;
        std::uint32_t offset;
    };

    Start start() const { return {static_cast<std::uint32_t>(out_.nodes.size()), token_.begin}; }
    std::string_view spelling(Token token) const { return text_.substr(token.begin, token.end - token.begin); }

    Token advance();
    bool accept(Symbol symbol);
    void emit(Operation operation, Sort sort, std::uint32_t arity, Start from, Word value = 0, bool is_long = false);
    /// Checks that the subtree just parsed may be an operand.
    void require(Sort sort) const;
    void descend();
    /// A variable that is a whole side plainly stands for its label.
    void side(Sort sort);
    /// Parses an operand whose sort its place leaves in no doubt.
    template <class Rule>
    void enclosed(Rule rule) {
        const Signs before = signs_;
        rule();
        signs_ = before;
    }

    void sum(Sort sort);
    void product(Sort sort);
    Symbol take_operator(Sort sort);
    void signed_power(Sort sort);
    void primary(Sort sort);
    void close(Token open);
    void call(Token name, Sort sort, Start from);

    // What follows is kept out of line, so that the frames of the recursion stay small.

    [[gnu::noinline]] void loop(const Signature& function, Sort sort, Start from);
    /// Looks ahead to a loop's second argument, which the first cannot be read without, and to whether more follow.
    std::pair<Token, bool> running_name(const Signature& function, Token open, Start from) const;
    /// The body of a sum or a product.
    void term(Sort sort);
    /// The body of a count. Returns whether the sides could be nothing but integers.
    bool condition(Sort sort, Loop& loop);
    [[gnu::noinline]] void literal(Sort sort);
    [[gnu::noinline]] void variable(Token token, Sort sort, Start from);
    void emit_variable(std::string_view name, Sort sort, Start from);

    [[noreturn, gnu::noinline]] static void fail(Token token, const std::string& message);
    [[noreturn, gnu::noinline]] void fail_on_missing_operand() const;
    [[noreturn, gnu::noinline]] void fail_after_operand(std::string_view expected) const;
    [[noreturn, gnu::noinline]] void fail_on_unclosed(Token open) const;
    [[noreturn, gnu::noinline]] void fail_in_integer_arithmetic(Token token) const;
    [[noreturn, gnu::noinline]] static void fail_on_length();
    [[noreturn, gnu::noinline]] void fail_on_remainder() const;
    [[noreturn, gnu::noinline]] void fail_on_integer_operand() const;
    [[noreturn, gnu::noinline]] void fail_on_unknown_function(Token name) const;
    [[noreturn, gnu::noinline]] void fail_on_arity(const Signature& function, Start from) const;
    [[noreturn, gnu::noinline]] void fail_on_depth(const char* what, std::size_t limit) const;

    std::string_view text_;
    Syntax& out_;
    Scope scope_;
    Signs signs_;
    Token token_;
    std::uint32_t consumed_; ///< The end of the last token taken.
    std::size_t depth_;
    std::size_t open_stars_;
    std::size_t after_last_variable_ = 0; ///< Among the nodes.
    std::map<std::string_view, std::size_t> variable_indices_;
};

} // namespace nimbers::detail
