// Whole expressions and statements, and the choice of the sort in which they are read.

#include "expression/syntax/parser.hpp"

namespace nimbers::detail {
namespace {

/// An expression that stands on its own. Returns the token that ended it.
Token parse_value(std::string_view text, std::uint32_t offset, Syntax& out, IntegerNames integers) {
    Token stop;
    read_in_either_sort([&](Sort sort) {
        Parser parser{text, offset, out, {integers}};
        stop = parser.parse(sort);
        return !parser.signs().label &&
               (parser.signs().count || (parser.signs().integer_name && out.nodes.size() == 1));
    });
    return stop;
}

void expect_no_relation(Token stop) {
    if (stop.symbol == Symbol::end) return;
    throw ParseError{"expected an expression, not an equation", stop.begin, stop.end - stop.begin};
}

void expect_no_second_relation(Token stop) {
    if (stop.symbol == Symbol::end) return;
    throw ParseError{stop.symbol >= Symbol::less ? "a statement has only one comparison"
                                                 : "a statement has only one =, == or !=",
                     stop.begin, stop.end - stop.begin};
}

void set_relation(Statement& statement, Token token) {
    statement.relation = relation_of(token);
    statement.relation_place = {token.begin, token.end - token.begin};
}

} // namespace

Relation relation_of(Token token) {
    if (token.symbol < Symbol::assign) return Relation::none;
    return static_cast<Relation>(static_cast<int>(token.symbol) - static_cast<int>(Symbol::assign) + 1);
}

void match_sorts(Node& left, Node& right) {
    if (left.sort == right.sort) return;
    Node& element = left.sort == Sort::element ? left : right;
    if (element.operation != Operation::literal) {
        throw ParseError{"this side is an element of the field, and the other is an integer\n"
                         "put ordinary integer arithmetic in square brackets",
                         element.begin, element.end - element.begin};
    }
    element.sort = Sort::integer;
}

Syntax parse_expression(std::string_view text) {
    Syntax syntax;
    expect_no_relation(parse_value(text, 0, syntax, {}));
    return syntax;
}

Syntax parse_integer_expression(std::string_view text) {
    Syntax syntax;
    expect_no_relation(Parser{text, 0, syntax, {}}.parse(Sort::integer));
    return syntax;
}

void parse_statement(std::string_view text, Statement& statement, IntegerNames integers) {
    statement.relation = Relation::none;
    statement.right.nodes.clear();
    const Token relation = parse_value(text, 0, statement.left, integers);
    if (relation.symbol == Symbol::end) return;
    set_relation(statement, relation);
    if (statement.relation >= Relation::less) {
        throw ParseError{"only an assumption of nimber verify may compare integers", relation.begin,
                         relation.end - relation.begin};
    }
    expect_no_second_relation(statement.relation == Relation::define
                                  ? Parser{text, relation.end, statement.right, {integers}}.parse(Sort::integer)
                                  : parse_value(text, relation.end, statement.right, integers));
}

Statement parse_claim(std::string_view text, ClaimKind kind, IntegerNames integers) {
    Statement claim;
    read_in_either_sort([&](Sort sort) {
        Parser left{text, 0, claim.left, {integers}};
        const Token relation = left.parse(sort);
        set_relation(claim, relation);
        if (claim.relation == Relation::assign) claim.relation = Relation::equal;
        if (claim.relation == Relation::none) return left.signs().count;
        const bool is_order = claim.relation >= Relation::less;
        if (claim.relation == Relation::define || (is_order && sort == Sort::element)) {
            throw ParseError{is_order ? "only integers can be ordered" : "expected == here", relation.begin,
                             relation.end - relation.begin};
        }
        Parser right{text, relation.end, claim.right, {integers}};
        expect_no_second_relation(right.parse(sort));
        match_sorts(claim.left.nodes.back(), claim.right.nodes.back());
        const auto has = [&](bool Signs::*sign) { return left.signs().*sign || right.signs().*sign; };
        const bool has_integer_name = kind == ClaimKind::condition && has(&Signs::integer_name);
        return is_order || (!has(&Signs::label) && (has(&Signs::integer_operation) || has_integer_name));
    });
    return claim;
}

} // namespace nimbers::detail
