// Sums, products and counts, whose bodies are trees of their own.

#include "expression/syntax/parser.hpp"

#include <nimbers/expression/limits.hpp>

namespace nimbers::detail {

void Parser::loop(const Signature& function, Sort sort, Start from) {
    if (scope_.loops == limits::loop_nesting) fail_on_depth("nesting of sums, products and counts", scope_.loops);
    descend();
    const Token open = advance();
    const bool is_count = function.operation == Operation::count;
    const auto [running, has_range] = running_name(function, open, from);
    if (is_count && has_range) fail_on_arity(function, from);

    Loop loop{{}, !has_range};
    const Scope inner{{}, &scope_, spelling(running), loop.over_field, scope_.loops + 1, depth_, open_stars_};
    if (is_count) {
        read_in_either_sort([&](Sort sides) {
            return Parser{text_, open.end, loop.body, inner}.condition(sides, loop);
        });
        signs_.count = signs_.integer_operation = true;
    } else {
        Parser body{text_, open.end, loop.body, inner};
        body.signs_ = signs_;
        body.term(sort);
        signs_ = body.signs_;
    }
    loop.body.text_offset = open.end;
    loop.body.text = text_.substr(open.end, running.begin - open.end);
    for (const Node& use : loop.body.nodes) {
        if (use.operation != Operation::variable || use.value == 0) continue;
        consumed_ = use.end;
        emit_variable(text_.substr(use.begin, use.end - use.begin), use.sort, {start().node, use.begin});
    }
    token_ = running;
    advance();
    for (int end = 0; has_range && end < 2; ++end) {
        if (!accept(Symbol::comma)) fail_on_arity(function, from);
        enclosed([&] { sum(Sort::integer); });
    }
    if (token_.symbol == Symbol::comma) fail_on_arity(function, from);
    close(open);
    const auto arity = static_cast<std::uint32_t>(loop.body.variables.size() - 1 + (has_range ? 2 : 0));
    emit(function.operation, is_count ? Sort::integer : sort, arity, from, out_.loops.size());
    out_.loops.push_back(std::move(loop));
}

std::pair<Token, bool> Parser::running_name(const Signature& function, Token open, Start from) const {
    Token token = token_;
    for (int depth = 0; depth > 0 || token.symbol != Symbol::comma; token = next_token(text_, token.end)) {
        if (token.symbol == Symbol::end) fail_on_unclosed(open);
        if (token.symbol == Symbol::open_parenthesis || token.symbol == Symbol::open_bracket) ++depth;
        if (token.symbol == Symbol::close_parenthesis || token.symbol == Symbol::close_bracket) --depth;
        if (depth < 0) fail_on_arity(function, from);
    }
    const Token name = next_token(text_, token.end);
    if (!is_variable_name(spelling(name))) {
        fail(name, "expected a name of your own for the variable that runs\nwrite " + std::string{function.usage});
    }
    return {name, next_token(text_, name.end).symbol == Symbol::comma};
}

void Parser::term(Sort sort) {
    out_.variables.emplace_back(scope_.running);
    sum(sort);
    require(sort);
    if (token_.symbol != Symbol::comma) fail_after_operand("an operator or ','");
}

bool Parser::condition(Sort sort, Loop& loop) {
    out_.variables.emplace_back(scope_.running);
    const Start from = start();
    side(sort);
    const std::uint32_t left = out_.root();
    const Relation relation = relation_of(token_);
    if (relation != Relation::assign && relation != Relation::equal && relation != Relation::not_equal) {
        fail(token_, "expected == or != here\nwrite count(LEFT == RIGHT, t)");
    }
    advance();
    side(sort);
    if (token_.symbol != Symbol::comma) fail_after_operand("an operator or ','");
    match_sorts(out_.nodes[left], out_.nodes.back());
    emit(Operation::subtract, out_.nodes.back().sort, 2, from);
    loop.counts_zeros = relation != Relation::not_equal;
    return !signs_.label && signs_.integer_operation;
}

} // namespace nimbers::detail
