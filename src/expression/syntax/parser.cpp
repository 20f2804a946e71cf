//   sum     = product { ("+" | "-") product }
//   product = signed { ("*" | "/" | "%") signed }
//   signed  = ("+" | "-") signed | power
//   power   = [star] primary [ "^" signed ]
//   primary = label | name | name "(" [ sum { "," sum } ] ")" | "(" sum ")" | "[" sum "]" | loop
//   loop    = ("sum" | "prod") "(" sum "," name [ "," sum "," sum ] ")" | "count" "(" sum relation sum "," name ")"

#include "expression/syntax/syntax.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/expression/limits.hpp>

#include "core/text.hpp"
#include "expression/syntax/functions.hpp"
#include "expression/syntax/lexer.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace nimbers::detail {
namespace {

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

Relation relation_of(Token token) {
    if (token.symbol < Symbol::assign) return Relation::none;
    return static_cast<Relation>(static_cast<int>(token.symbol) - static_cast<int>(Symbol::assign) + 1);
}

/// Throws unless the roots of two sides have one sort. A lone number takes the sort of the other side.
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

/// Parses one expression, up to the end of the text or a relation. Each rule takes the sort that its place calls for.
class Parser {
public:
    Parser(std::string_view text, std::uint32_t offset, Syntax& out, const Scope& scope)
        : text_{text}, out_{out}, scope_{scope}, consumed_{offset}, depth_{scope.depth}, open_stars_{scope.open_stars} {
        if (text.size() > limits::line_bytes) throw LimitExceeded{"an expression is limited to 64 MiB of text"};
        out.nodes.clear();
        out.long_literals.clear();
        out.variables.clear();
        out.loops.clear();
        token_ = next_token(text, offset);
    }

    /// Returns the token that ended the expression.
    Token parse(Sort sort) {
        out_.text = text_;
        side(sort);
        if (token_.symbol != Symbol::end && token_.symbol < Symbol::assign) fail_after_operand("an operator");
        return token_;
    }

    const Signs& signs() const noexcept { return signs_; }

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
        if (out_.nodes.size() == limits::expression_nodes) fail_on_length();
        const bool varies = after_last_variable_ > from.node;
        out_.nodes.push_back(
            {operation, sort, is_long, varies, open_stars_ != 0, arity, from.node, from.offset, consumed_, value});
    }

    /// Checks that the subtree just parsed may be an operand.
    void require(Sort sort) const {
        if (out_.nodes.back().sort != sort) fail_on_integer_operand();
    }

    void descend() {
        if (++depth_ > limits::nesting) fail_on_depth("nesting", limits::nesting);
    }

    /// A variable that is a whole side plainly stands for its label.
    void side(Sort sort) {
        const std::size_t nodes = out_.nodes.size();
        const bool had_label = signs_.label;
        sum(sort);
        if (out_.nodes.size() == nodes + 1) signs_.label = had_label;
    }

    /// Parses an operand whose sort its place leaves in no doubt.
    template <class Rule>
    void enclosed(Rule rule) {
        const Signs before = signs_;
        rule();
        signs_ = before;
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

    Symbol take_operator(Sort sort) {
        require(sort);
        if (sort == Sort::integer &&
            (token_.symbol == Symbol::circled_plus || token_.symbol == Symbol::circled_times)) {
            fail_in_integer_arithmetic(token_);
        }
        if (token_.symbol == Symbol::percent) {
            if (sort == Sort::element) fail_on_remainder();
            signs_.integer_operation = true;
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
        enclosed([&] { signed_power(Sort::integer); });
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
        bracket ? enclosed([&] { sum(Sort::integer); }) : sum(sort);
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
        if (function->operation >= Operation::sum) return loop(*function, sort, from);
        if (sort == Sort::integer && function->result == Sort::element) fail_in_integer_arithmetic(name);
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
        emit(is_of_field ? Operation::field_degree : function->operation, function->result, arity, from);
        signs_.integer_operation = signs_.integer_operation || function->result == Sort::integer;
    }

    // What follows is kept out of line, so that the frames of the recursion stay small.

    [[gnu::noinline]] void loop(const Signature& function, Sort sort, Start from) {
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

    /// Looks ahead to a loop's second argument, which the first cannot be read without, and to whether more follow.
    std::pair<Token, bool> running_name(const Signature& function, Token open, Start from) const {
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

    /// The body of a sum or a product.
    void term(Sort sort) {
        out_.variables.emplace_back(scope_.running);
        sum(sort);
        require(sort);
        if (token_.symbol != Symbol::comma) fail_after_operand("an operator or ','");
    }

    /// The body of a count. Returns whether the sides could be nothing but integers.
    bool condition(Sort sort, Loop& loop) {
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
            fail(token, quote(name) + " stands for an integer, so it cannot also be a variable of the field\nwrite [" +
                            n + "] for the element with that label, or times(" + n + ", x) for a multiple");
        }
        (is_integer ? signs_.integer_name : signs_.label) = true;
        emit_variable(name, sort, from);
    }

    void emit_variable(std::string_view name, Sort sort, Start from) {
        const std::size_t next = out_.variables.size();
        const std::size_t index = scope_.outer == nullptr  ? variable_indices_.try_emplace(name, next).first->second
                                  : name == scope_.running ? 0
                                                           : next;
        if (index == next) out_.variables.emplace_back(name);
        emit(Operation::variable, sort, 0, from, index);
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

    [[noreturn, gnu::noinline]] static void fail_on_length() {
        throw LimitExceeded{"an expression is limited to 2^24 labels, names and operations"};
    }

    [[noreturn, gnu::noinline]] void fail_on_remainder() const {
        fail(token_, "'%' belongs to integer arithmetic\nput it in brackets, as in [7 % 3]");
    }

    [[noreturn, gnu::noinline]] void fail_on_integer_operand() const {
        const Node& node = out_.nodes.back();
        fail({Symbol::name, node.begin, node.end},
             "this is an integer, not an element of the field\nput integer "
             "arithmetic in brackets, as in [order(4) + 1], or write times(k, x) for a multiple");
    }

    [[noreturn, gnu::noinline]] void fail_on_unknown_function(Token name) const {
        const bool is_field = to_lower(spelling(name)) == "gf";
        fail(name, "unknown function " + quote(spelling(name)) + "\nthe functions are " + function_names() +
                       (is_field ? "\na field is named with --field, and nimber field describes it" : ""));
    }

    [[noreturn, gnu::noinline]] void fail_on_arity(const Signature& function, Start from) const {
        fail({Symbol::name, from.offset, consumed_},
             "wrong number of arguments to " + std::string{function.name} + "\nwrite " + std::string{function.usage});
    }

    [[noreturn, gnu::noinline]] void fail_on_depth(const char* what, std::size_t limit) const {
        LimitExceeded error{what + (" is limited to " + std::to_string(limit) + " levels")};
        error.set_place({token_.begin, token_.end - token_.begin});
        throw LimitExceeded{error};
    }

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
