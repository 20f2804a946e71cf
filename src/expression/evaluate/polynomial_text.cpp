#include "expression/evaluate/polynomial_text.hpp"

#include <nimbers/algebra/limits.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "algebra/arrays.hpp"
#include "algebra/subfield/scalars.hpp"
#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "expression/evaluate/subfield_constants.hpp"
#include "expression/syntax/product_signs.hpp"
#include "expression/syntax/rewrite.hpp"

namespace nimbers::detail {
namespace {

/// The longest exponent of an additive term, in bits.
constexpr std::size_t additive_exponent_bits = 4 * limits::vector_space_degree;

Polynomial dense_polynomial(const PolynomialTerms& terms, const Field& field, DegreeCheck check) {
    if (terms.empty()) return Polynomial{field};
    check(terms.rbegin()->first, nullptr);
    Parent parent = Access::parent(field);
    for (const auto& [degree, coefficient] : terms) parent = common_parent(parent, Access::parent(coefficient));
    Packed coefficients = zeros(parent.state, low_word(terms.rbegin()->first) + 1);
    for (const auto& [degree, coefficient] : terms) coefficients.set(low_word(degree), coefficient);
    return Polynomial{Access::array(parent, std::move(coefficients))};
}

/// Multiplies out a syntax tree. Evaluator gives the value of each subtree without the variable. Written term by term,
/// a polynomial is read in time linear in its text.
class PolynomialReader {
public:
    PolynomialReader(const Field& field, const PolynomialRules& rules, const Job& job)
        : field_{field}, rules_{rules}, job_{job}, evaluator_{field, job} {}

    WrittenPolynomial read(const Statement& statement) {
        PolynomialTerms terms = read(statement.left);
        if (statement.relation != Relation::none) {
            terms = combine(Operation::subtract, std::move(terms), read(statement.right));
        }
        if (variable_.empty() && !constant_.empty()) {
            throw DomainError{"in this notation " + constant_ + " is an element, so the polynomial has no variable" +
                              "\nwrite it in another letter, such as x"};
        }
        return {field_, std::move(terms), variable_.empty() ? "x" : variable_};
    }

private:
    PolynomialTerms read(const Syntax& syntax) {
        syntax_ = &syntax;
        constants_.clear();
        for (const std::string& name : syntax.variables) {
            const std::optional<Element> value = rules_.constant ? rules_.constant(name) : std::nullopt;
            constants_.emplace_back(value.value_or(Element{}));
        }
        varies_.assign(syntax.nodes.size(), false);
        for (std::uint32_t index = 0, after_variable = 0; index < syntax.nodes.size(); ++index) {
            const Node& node = syntax.nodes[index];
            try {
                if (node.operation == Operation::variable && is_variable(syntax.variables[node.value])) {
                    after_variable = index + 1;
                }
                varies_[index] = after_variable > node.first;
                if (varies_[index]) stack_.push_back(expand(index));
            } catch (Error& error) {
                if (!error.place()) error.set_place(node.place());
                throw;
            }
        }
        return take(syntax.root());
    }

    /// False for a constant. The first other name is the variable.
    bool is_variable(const std::string& name) {
        if (rules_.constant && rules_.constant(name)) {
            constant_ = name;
            return false;
        }
        const bool is_one_letter = count_characters(name) == 1;
        if (variable_.empty() && is_one_letter) variable_ = name;
        if (name == variable_) return true;
        throw DomainError{"unknown name " + quote(name) + "\nthe variable of a polynomial is one letter" +
                          (variable_.empty() ? ", such as x" : ", here " + variable_)};
    }

    /// The value of a subtree. Operands are taken last first.
    PolynomialTerms take(std::uint32_t index) {
        if (varies_[index]) {
            PolynomialTerms terms = std::move(stack_.back());
            stack_.pop_back();
            return terms;
        }
        const Value value = evaluator_.evaluate(*syntax_, index, constants_);
        if (const auto* constant = std::get_if<Element>(&value)) return term(*constant, 0);
        DomainError error{"an integer is not a polynomial\nput it in brackets to use it as a label"};
        error.set_place(syntax_->nodes[index].place());
        throw DomainError{error};
    }

    Integer integer(std::uint32_t index) { return std::get<Integer>(evaluator_.evaluate(*syntax_, index, constants_)); }

    PolynomialTerms expand(std::uint32_t index) {
        const Node& node = syntax_->nodes[index];
        if (node.sort == Sort::integer) {
            throw DomainError{"a polynomial cannot have " + variable_ + " in an exponent or other integer"};
        }
        if (node.operation == Operation::variable) return term(field_.one(), 1);

        const std::uint32_t first = syntax_->operand(index, 0);
        const std::uint32_t last = index - 1;
        switch (node.operation) {
        case Operation::negate: return scaled(take(last), -field_.one(), 0);
        case Operation::times: return scaled(take(last), field_.from_integer(integer(first)), 0);
        case Operation::power: return power(take(first), integer(last));
        case Operation::frobenius: return power(take(first), frobenius_exponent(node.arity == 2 ? integer(last) : 1));
        case Operation::trace:
        case Operation::norm:
            if (node.arity > 2) break;
            return fold_conjugates(node.operation, take(first), node.arity == 2 ? integer(last) : 1);
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply:
        case Operation::divide: {
            PolynomialTerms right = take(last);
            return combine(node.operation, take(first), std::move(right));
        }
        default: break;
        }
        throw DomainError{quote(syntax_->text_of(node)) + " is not a polynomial in " + variable_};
    }

    PolynomialTerms fold_conjugates(Operation operation, const PolynomialTerms& terms, const Integer& subfield) const {
        const bool is_trace = operation == Operation::trace;
        const std::size_t step = checked_subfield_degree(field_, subfield, is_trace ? "trace" : "norm");
        const Integer size = integer_power(field_.characteristic(), step);
        if (!is_trace) return power(terms, (field_.size() - 1) / (size - 1));
        check_vector_space(field_, "the trace of a polynomial");
        PolynomialTerms sum = terms;
        PolynomialTerms conjugate = terms;
        for (std::size_t done = step; done < field_.degree(); done += step) {
            checkpoint(job_, "multiplying out", done, field_.degree());
            conjugate = power(conjugate, size);
            sum = combine(Operation::add, std::move(sum), conjugate);
        }
        return sum;
    }

    /// For a term that comes of no costly expansion.
    void check_term(const Integer& degree) const {
        if (rules_.keeps_additive_terms) {
            if (bit_length(degree) > additive_exponent_bits) {
                throw LimitExceeded{"a degree of " + std::to_string(bit_length(degree)) +
                                    " bits is past every limit: even that of an additive polynomial has at most " +
                                    std::to_string(additive_exponent_bits)};
            }
            if (exact_logarithm(degree, field_.characteristic())) return;
        }
        rules_.check(degree, nullptr);
    }

    PolynomialTerms combine(Operation operation, PolynomialTerms a, PolynomialTerms b) const {
        if (operation == Operation::divide) {
            if (b.size() == 1 && b.contains(0)) return scaled(a, inverse(b.at(0)), 0);
            const auto [quotient, remainder] = divide(dense(a), dense(b));
            if (!remainder.is_zero()) throw DomainError{"the quotient is not a polynomial: it leaves a remainder"};
            return sparse(quotient);
        }
        if (operation == Operation::subtract) b = scaled(b, -field_.one(), 0);
        if (a.size() < b.size()) a.swap(b);
        if (operation == Operation::multiply) {
            if (b.empty()) return b;
            if (b.size() == 1) return scaled(a, b.begin()->second, b.begin()->first);
            rules_.check(a.rbegin()->first + b.rbegin()->first, least_field({&a, &b}));
            return sparse(dense(a) * dense(b));
        }
        for (const auto& [degree, coefficient] : b) {
            check_array_size(state_of(coefficient), a.size());
            const auto [place, is_new] = a.emplace(degree, coefficient);
            if (!is_new && (place->second += coefficient).is_zero()) a.erase(place);
        }
        return a;
    }

    PolynomialTerms power(const PolynomialTerms& base, const Integer& exponent) const {
        if (base.empty()) return term(pow(field_.zero(), exponent), 0);
        const auto& [degree, coefficient] = *base.rbegin();
        if (degree > 0 && exponent.sign() < 0) {
            throw DomainError{"a negative power of " + variable_ + " is not a polynomial"};
        }
        if (base.size() == 1) {
            check_term(exponent * degree);
            return term(pow(coefficient, exponent), exponent * degree);
        }
        // A power of p goes term by term.
        if (const std::optional<std::size_t> steps = exact_logarithm(exponent, field_.characteristic())) {
            PolynomialTerms result;
            for (auto next = base.rbegin(); next != base.rend(); ++next) {
                check_term(exponent * next->first);
                result.emplace_hint(result.begin(), exponent * next->first, frobenius(next->second, *steps));
            }
            return result;
        }
        rules_.check(exponent * degree, least_field({&base}));
        return sparse(pow(dense(base), exponent));
    }

    static const FieldState* least_field(std::initializer_list<const PolynomialTerms*> operands) {
        const FieldState* field = nullptr;
        for (const PolynomialTerms* terms : operands) {
            for (const auto& [degree, coefficient] : *terms) {
                if (field == &state_of(coefficient)) continue;
                const Element lowered = in_smallest_level(coefficient);
                if (field == nullptr || state_of(lowered).degree() > field->degree()) field = &state_of(lowered);
            }
        }
        return field;
    }

    Integer frobenius_exponent(const Integer& steps) const {
        if (steps.sign() < 0) throw DomainError{"a negative number of Frobenius steps gives no polynomial"};
        if (steps > additive_exponent_bits)
            throw LimitExceeded{"so many Frobenius steps give a degree past every limit"};
        return integer_power(field_.characteristic(), low_word(steps));
    }

    static PolynomialTerms term(const Element& coefficient, const Integer& degree) {
        return coefficient.is_zero() ? PolynomialTerms{} : PolynomialTerms{{degree, coefficient}};
    }

    /// terms * factor * x^shift.
    PolynomialTerms scaled(const PolynomialTerms& terms, const Element& factor, const Integer& shift) const {
        PolynomialTerms result;
        if (factor.is_zero() || terms.empty()) return result;
        if (!shift.is_zero()) check_term(terms.rbegin()->first + shift);
        check_array_size(state_of(factor), terms.size());
        for (const auto& [degree, coefficient] : terms)
            result.emplace_hint(result.end(), degree + shift, coefficient * factor);
        return result;
    }

    Polynomial dense(const PolynomialTerms& terms) const {
        checkpoint(job_, "multiplying out", 0);
        return dense_polynomial(terms, field_, rules_.check);
    }

    static PolynomialTerms sparse(const Polynomial& f) {
        const Packed& coefficients = packed_of(f);
        PolynomialTerms terms;
        for (std::size_t i = 0; i < coefficients.size(); ++i) {
            if (!state_of(f).is_zero(coefficients.at(i))) terms.emplace_hint(terms.end(), i, f.coefficient(i));
        }
        return terms;
    }

    const Field& field_;
    const PolynomialRules& rules_;
    const Job& job_;
    Evaluator evaluator_;
    const Syntax* syntax_ = nullptr;
    std::string constant_; ///< The last that was named.
    std::string variable_;
    std::vector<Value> constants_; ///< One for each name of the tree.
    std::vector<bool> varies_;     ///< Whether the subtree at each node has the variable.
    std::vector<PolynomialTerms> stack_;
};

/// Turns a statement in the ordinals into one in the field that it returns.
Field field_of_ordinal_constants(Statement& statement, const Job& job) {
    std::vector<Syntax*> sides{&statement.left};
    if (statement.relation != Relation::none) sides.push_back(&statement.right);
    const auto has_names = [&] { return !statement.left.variables.empty() || !statement.right.variables.empty(); };
    const bool had_names = has_names();
    for (Syntax* side : sides) {
        read_omega(*side);
        Evaluator{Ordinals{}, job}.check(*side);
    }
    if (had_names && !has_names()) {
        throw DomainError{
            "in ordinals w is omega, so the polynomial has no variable\nwrite it in another letter, such as x"};
    }
    return rank_constants(sides, 1, limits::ordinal_degree, Misfit::refused, job);
}

} // namespace

Polynomial WrittenPolynomial::dense(DegreeCheck check) const {
    return dense_polynomial(terms, field, check);
}

WrittenPolynomial read_polynomial(std::string_view text, const Arithmetic& where, const PolynomialRules& rules,
                                  const Job& job) {
    const WithProductSigns spelled{text};
    try {
        Statement statement;
        parse_statement(spelled.text(), statement);
        if (const Relation relation = statement.relation;
            relation != Relation::none && relation != Relation::assign && relation != Relation::equal) {
            throw ParseError{"expected a polynomial or an equation", statement.relation_place.offset,
                             statement.relation_place.length};
        }
        const Field field =
            std::holds_alternative<Field>(where) ? std::get<Field>(where) : field_of_ordinal_constants(statement, job);
        return PolynomialReader{field, rules, job}.read(statement);
    } catch (Error& error) {
        if (error.place()) error.set_place(spelled.typed_place(*error.place()));
        throw;
    }
}

} // namespace nimbers::detail

nimbers::Polynomial nimbers::parse_polynomial(std::string_view text, const Field& field, const Job& job) {
    const auto check = [](const Integer& degree, const detail::FieldState*) {
        detail::check_polynomial_degree(degree);
    };
    return detail::read_polynomial(text, field, {check}, job).dense(check);
}
