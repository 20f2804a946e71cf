#include "expression/evaluate/polynomial_text.hpp"

#include "algebra/arrays.hpp"
#include "core/text.hpp"
#include "expression/evaluate/evaluator.hpp"

#include <map>

namespace nimbers::detail {
namespace {

/// A polynomial as its nonzero terms, by power. Written term by term, one is read in time linear in its text.
using PolynomialTerms = std::map<std::size_t, Element>;

/// Multiplies out a syntax tree in x. Evaluator gives the value of each subtree without x.
class PolynomialReader {
public:
    PolynomialReader(const Field& field, DegreeCheck check, const Job& job)
        : field_{field}, check_{check}, job_{job}, evaluator_{field, job} {}

    Polynomial read(const Syntax& syntax) {
        syntax_ = &syntax;
        for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
            const Node& node = syntax.nodes[index];
            if (!node.varies) continue;
            try {
                stack_.push_back(expand(index));
            } catch (Error& error) {
                if (!error.place()) error.set_place(node.place());
                throw;
            }
        }
        return dense(take(syntax.root()));
    }

private:
    /// The value of a subtree. Operands are taken last first.
    PolynomialTerms take(std::uint32_t index) {
        if (syntax_->nodes[index].varies) {
            PolynomialTerms terms = std::move(stack_.back());
            stack_.pop_back();
            return terms;
        }
        const Value value = evaluator_.evaluate(*syntax_, index, {});
        if (const auto* constant = std::get_if<Element>(&value)) return term(*constant, 0);
        DomainError error{"an integer is not a polynomial\nput it in brackets to use it as a label"};
        error.set_place(syntax_->nodes[index].place());
        throw DomainError{error};
    }

    Integer integer(std::uint32_t index) { return std::get<Integer>(evaluator_.evaluate(*syntax_, index, {})); }

    PolynomialTerms expand(std::uint32_t index) {
        const Node& node = syntax_->nodes[index];
        if (node.operation == Operation::variable && syntax_->variables[node.value] != "x") {
            throw DomainError{"unknown name " + quote(syntax_->variables[node.value]) +
                              "\nthe variable of a polynomial is x"};
        }
        if (node.sort == Sort::integer) throw DomainError{"a polynomial cannot have x in an exponent or other integer"};
        if (node.operation == Operation::variable) return term(field_.one(), 1);

        const std::uint32_t first = syntax_->operand(index, 0);
        const std::uint32_t last = index - 1;
        switch (node.operation) {
        case Operation::negate: return scaled(take(last), -field_.one(), 0);
        case Operation::times: return scaled(take(last), field_.from_integer(integer(first)), 0);
        case Operation::power: return power(take(first), integer(last));
        case Operation::frobenius: return power(take(first), frobenius_exponent(node.arity == 2 ? integer(last) : 1));
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply:
        case Operation::divide: {
            PolynomialTerms right = take(last);
            return combine(node.operation, take(first), std::move(right));
        }
        default: throw DomainError{quote(syntax_->text_of(node)) + " is not a polynomial in x"};
        }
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
            check_(a.rbegin()->first + b.rbegin()->first, b.size() == 1 ? nullptr : least_field({&a, &b}));
            return b.size() == 1 ? scaled(a, b.begin()->second, b.begin()->first) : sparse(dense(a) * dense(b));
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
        if (degree > 0 && exponent.sign() < 0) throw DomainError{"a negative power of x is not a polynomial"};
        check_(exponent * degree, base.size() == 1 ? nullptr : least_field({&base}));
        if (base.size() == 1) return term(pow(coefficient, exponent), low_word(exponent * degree));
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
        constexpr std::size_t most_steps = 64;
        if (steps.sign() < 0) throw DomainError{"a negative number of Frobenius steps gives no polynomial"};
        if (steps > most_steps) throw LimitExceeded{"so many Frobenius steps give a degree past every limit"};
        return integer_power(field_.characteristic(), low_word(steps));
    }

    static PolynomialTerms term(const Element& coefficient, std::size_t degree) {
        return coefficient.is_zero() ? PolynomialTerms{} : PolynomialTerms{{degree, coefficient}};
    }

    /// terms * factor * x^shift.
    static PolynomialTerms scaled(const PolynomialTerms& terms, const Element& factor, std::size_t shift) {
        PolynomialTerms result;
        if (factor.is_zero()) return result;
        check_array_size(state_of(factor), terms.size());
        for (const auto& [degree, coefficient] : terms)
            result.emplace_hint(result.end(), degree + shift, coefficient * factor);
        return result;
    }

    Polynomial dense(const PolynomialTerms& terms) const {
        checkpoint(job_, "multiplying out", 0);
        Parent parent = Access::parent(field_);
        for (const auto& [degree, coefficient] : terms) parent = common_parent(parent, Access::parent(coefficient));
        Packed coefficients = zeros(parent.state, terms.empty() ? 0 : terms.rbegin()->first + 1);
        for (const auto& [degree, coefficient] : terms) coefficients.set(degree, coefficient);
        return Polynomial{Access::array(parent, std::move(coefficients))};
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
    DegreeCheck check_;
    const Job& job_;
    Evaluator evaluator_;
    const Syntax* syntax_ = nullptr;
    std::vector<PolynomialTerms> stack_;
};

} // namespace

Polynomial parse_polynomial_within(std::string_view text, const Field& field, DegreeCheck check, const Job& job) {
    Statement statement;
    parse_statement(text, statement);
    if (statement.relation == Relation::not_equal) {
        throw ParseError{"expected a polynomial or an equation", statement.relation_place.offset,
                         statement.relation_place.length};
    }
    PolynomialReader reader{field, check, job};
    Polynomial f = reader.read(statement.left);
    if (statement.relation != Relation::none) f -= reader.read(statement.right);
    return f;
}

} // namespace nimbers::detail

nimbers::Polynomial nimbers::parse_polynomial(std::string_view text, const Field& field, const Job& job) {
    const auto check = [](const Integer& degree, const detail::FieldState*) {
        detail::check_polynomial_degree(degree);
    };
    return detail::parse_polynomial_within(text, field, check, job);
}
