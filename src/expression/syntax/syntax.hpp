#pragma once

#include <nimbers/core/errors.hpp>
#include <nimbers/core/integer.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers::detail {

/// What a value is: an element of the field, or an ordinary integer (an exponent, a count, anything in brackets).
enum class Sort : std::uint8_t { element, integer };

/// The operands of each operation are listed in order. The first group exists in both sorts, with operands of the
/// node's own sort, except that an exponent is always an integer.
enum class Operation : std::uint8_t {
    literal,
    variable, ///< As an integer, the variable's label.
    negate,
    add,
    subtract,
    multiply,
    divide,
    power,

    // Integers, from integers.
    remainder,
    gcd,
    binomial,

    // Elements.
    from_label, ///< [integer]
    inverse,
    sqrt,
    frobenius, ///< element, and optionally an integer
    times,     ///< integer, element
    trace,     ///< element, and up to two integers
    norm,      ///< element, and up to two integers
    mex,       ///< any number of elements

    // Only in the ordinals, and in both sorts.
    omega,
    kappa,  ///< integer
    alpha,  ///< integer
    opaque, ///< A constant that a normal form cannot look into. Those with one `value` are equal.

    // Integers.
    characteristic,
    size,
    field_degree,
    order,  ///< element
    degree, ///< element
    log,    ///< element, element (the base)

    // Loops; the first two exist in both sorts. Their operands are given under Loop.
    sum,
    product,
    count,
};

struct Node {
    Operation operation;
    Sort sort;
    bool is_long;        ///< For a literal: `value` indexes Syntax::long_literals.
    bool varies;         ///< Whether its subtree has a variable.
    bool is_starred;     ///< Whether it lies in an operand that a star marks, as in *5 or *(2 + 3).
    std::uint32_t arity; ///< How many operands it takes from the stack.
    std::uint32_t first; ///< Its subtree is the nodes from `first` to itself.
    std::uint32_t begin; ///< Its subtree's text is the bytes from `begin` up to `end`.
    std::uint32_t end;
    Word value; ///< A literal's value, a variable's index in Syntax::variables, or a loop's in Syntax::loops.

    Place place() const noexcept { return {begin, end - begin}; }
    bool is_loop() const noexcept { return operation >= Operation::sum; }
    /// Whether it is a label written without a star, which a reader might take for a count.
    bool is_plain_label() const noexcept {
        return operation == Operation::literal && sort == Sort::element && !is_starred;
    }
};

struct Loop;

/// A syntax tree in postfix order: operands come before their operation and the root is last. So a loop with a stack
/// walks it, and a sum of a million terms needs no recursion. The root is an integer only where the whole expression
/// is a call of a function that gives one, or is arithmetic on a count.
struct Syntax {
    std::string text; ///< All the text that the places refer to, both sides of a statement included.
    std::vector<Node> nodes;
    std::vector<Integer> long_literals;
    std::vector<std::string> variables; ///< In order of first use.
    std::vector<Loop> loops;
    std::uint32_t text_offset = 0; ///< The place of text[0], which is not 0 in the body of a loop.

    std::uint32_t root() const noexcept { return static_cast<std::uint32_t>(nodes.size() - 1); }
    Integer literal(const Node& node) const { return node.is_long ? long_literals[node.value] : Integer{node.value}; }
    /// The node that is operand `position` of node `index`. Linear in the arity.
    std::uint32_t operand(std::uint32_t index, std::uint32_t position) const noexcept {
        std::uint32_t child = index - 1;
        for (std::uint32_t i = nodes[index].arity - 1; i > position; --i) child = nodes[child].first - 1;
        return child;
    }
    std::string_view text_of(const Node& node) const noexcept {
        return std::string_view{text}.substr(node.begin - text_offset, node.end - node.begin);
    }
};

/// What a sum, a product or a count repeats. Variable 0 of the body is the one that runs. Every use of another name is
/// a variable of its own, and is an operand of the loop's node, in order; so whoever walks a tree meets all its free
/// variables without entering a body. A range of integers has its two ends as the last operands.
struct Loop {
    Syntax body; ///< For a count, the left side of its condition minus the right.
    bool over_field = true;
    bool counts_zeros = true;
};

enum class Relation : std::uint8_t {
    none,      ///< An expression alone.
    assign,    ///< =
    define,    ///< :=, which has integer arithmetic after it
    equal,     ///< ==
    not_equal, ///< != or ≠
    less,
    at_most,
    greater,
    at_least,
};

/// An expression, or two joined by a relation. Each side numbers its own variables.
struct Statement {
    Syntax left;
    Syntax right; ///< Without nodes if there is no relation.
    Relation relation = Relation::none;
    Place relation_place{};
};

/// The names that stand for integers, and so may not stand where an element does.
using IntegerNames = std::span<const std::string>;

/// Linear time. Throws ParseError or LimitExceeded, each with its place.
Syntax parse_expression(std::string_view text);

/// Reads the text as if it stood in brackets.
Syntax parse_integer_expression(std::string_view text);

/// Parses into `statement`, whose memory is reused. Throws as parse_expression does.
void parse_statement(std::string_view text, Statement& statement, IntegerNames integers = {});

enum class ClaimKind : std::uint8_t { conclusion, condition };

/// A statement, with = read as ==, whose sides have one sort. They are elements if they can be. Otherwise they are
/// integers if they are ordered or have % or a function that gives an integer; and in a condition, if they have an
/// integer's name.
Statement parse_claim(std::string_view text, ClaimKind kind, IntegerNames integers = {});

/// Whether the text is a name that a variable may have.
bool is_variable_name(std::string_view text);

} // namespace nimbers::detail
