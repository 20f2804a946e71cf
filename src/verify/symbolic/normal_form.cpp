#include "verify/symbolic/normal_form.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Wherever its expression is defined, `below` is not zero and the value is above / below. Nothing is ever cancelled.
struct Fraction {
    Sparse above;
    Sparse below;
};

struct NoNormalForm {
    std::string cause;
};

/// Turns syntax trees into fractions, and records in a System the conditions under which they are defined.
class Translator {
public:
    Translator(const Question& question, SparseRing& ring, Expansion expansion, NormalForm& form)
        : field_{question.field}, first_name_{static_cast<Variable>(question.variables.size())}, ring_{&ring},
          expansion_{expansion}, form_{&form} {}

    /// An assumption with no normal form is dropped: that leaves more points, so a proof is still a proof.
    void assume(const Claim& claim) {
        try {
            Sparse numerator = difference(claim);
            (claim.equal ? form_->domain.zero : form_->domain.nonzero).push_back(std::move(numerator));
        } catch (const NoNormalForm&) {
            form_->has_every_assumption = false;
        }
    }

    Sparse difference(const Claim& claim) {
        Fraction left = translate(claim.left, claim.left.root());
        return sum(std::move(left), negative(translate(claim.right, claim.right.root()))).above;
    }

    Fraction translate(const Syntax& syntax, std::uint32_t root) {
        fractions_.clear();
        integers_.clear();
        for (std::uint32_t index = syntax.nodes[root].first; index <= root; ++index) {
            const Node& node = syntax.nodes[index];
            ring_->spend(200);
            if (node.sort == Sort::element) {
                fractions_.push_back(step(syntax, node));
            } else if (node.operation == Operation::literal && index != root) {
                integers_.push_back(syntax.literal(node));
            } else {
                throw NoNormalForm{"the integer " + quote(syntax.text_of(node)) + " has no normal form"};
            }
        }
        return pop(fractions_);
    }

private:
    template <class T>
    static T pop(std::vector<T>& stack) {
        T top = std::move(stack.back());
        stack.pop_back();
        return top;
    }

    Fraction step(const Syntax& syntax, const Node& node) {
        const auto optional_integer = [&] { return node.arity == 2 ? pop(integers_) : Integer{1}; };
        switch (node.operation) {
        case Operation::literal: return {ring_->constant(field_.element(syntax.literal(node))), ring_->one()};
        case Operation::variable: return {variable(static_cast<Variable>(node.value)), ring_->one()};
        case Operation::negate: return negative(pop(fractions_));
        case Operation::inverse: return reciprocal(pop(fractions_));
        case Operation::add:
        case Operation::subtract: {
            Fraction last = node.operation == Operation::add ? pop(fractions_) : negative(pop(fractions_));
            return sum(pop(fractions_), std::move(last));
        }
        case Operation::multiply:
        case Operation::divide: {
            const Fraction last = node.operation == Operation::multiply ? pop(fractions_) : reciprocal(pop(fractions_));
            return product(pop(fractions_), last);
        }
        case Operation::times:
            return product(pop(fractions_), {ring_->constant(field_.from_integer(pop(integers_))), ring_->one()});
        case Operation::power: return power(pop(fractions_), pop(integers_));
        case Operation::frobenius: return frobenius(pop(fractions_), optional_integer());
        case Operation::trace:
        case Operation::norm: {
            const Integer degree = optional_integer();
            if (degree <= 0 || field_.degree() % degree != 0) break;
            if (node.operation == Operation::trace) return trace(pop(fractions_), low_word(degree));
            const Integer subfield_size = integer_power(field_.characteristic(), low_word(degree));
            return power(pop(fractions_), (field_.size() - 1) / (subfield_size - 1));
        }
        case Operation::sqrt:
            if (field_.characteristic() != 2) break;
            return frobenius(pop(fractions_), -1);
        default: break;
        }
        throw NoNormalForm{quote(syntax.text_of(node)) + " has no normal form"};
    }

    Sparse variable(Variable v) { return ring_->frobenius(ring_->variable(v), form_->root_steps); }

    Fraction negative(Fraction a) { return {ring_->negate(std::move(a.above)), std::move(a.below)}; }

    /// The one place where an expression can be undefined.
    Fraction reciprocal(Fraction a) {
        form_->domain.nonzero.push_back(ring_->copy(a.above));
        return {std::move(a.below), std::move(a.above)};
    }

    Fraction sum(Fraction a, Fraction b) {
        if (a.below == b.below) return {ring_->add(std::move(a.above), std::move(b.above)), std::move(a.below)};
        return {ring_->add(ring_->multiply(a.above, b.below), ring_->multiply(b.above, a.below)),
                ring_->multiply(a.below, b.below)};
    }

    Fraction product(const Fraction& a, const Fraction& b) {
        return {ring_->multiply(a.above, b.above), ring_->multiply(a.below, b.below)};
    }

    Fraction power(Fraction a, const Integer& exponent) {
        if (exponent.sign() < 0) a = reciprocal(std::move(a));
        const Integer magnitude = ring_->reduced(abs(exponent));
        const auto raise = [&](const Sparse& f) {
            return ring_->power(swells(f, magnitude) ? named(f) : f, magnitude);
        };
        return {raise(a.above), raise(a.below)};
    }

    Fraction frobenius(const Fraction& a, const Integer& steps) {
        return {ring_->frobenius(a.above, steps), ring_->frobenius(a.below, steps)};
    }

    Fraction trace(Fraction a, std::size_t subfield_degree) {
        if (swells(a.below, field_.size() - 1)) a.below = named(a.below);
        Fraction total{{}, ring_->one()};
        for (std::size_t steps = 0; steps < field_.degree(); steps += subfield_degree) {
            total = sum(std::move(total), frobenius(a, steps));
        }
        return total;
    }

    /// Whether to name f before it is raised: each unit of the exponent's digits can multiply the number of terms.
    bool swells(const Sparse& f, Integer exponent) {
        constexpr Cost few_terms = 256;
        if (expansion_ == Expansion::full || f.size() < 2) return false;
        const Integer p{field_.characteristic()};
        Cost terms = 1;
        for (int units = 0; !exponent.is_zero(); --exponent) {
            ring_->spend(static_cast<Cost>(bit_length(exponent)));
            mpz_remove(mpz(exponent), mpz(exponent), mpz(p));
            terms *= static_cast<Cost>(f.size());
            if (++units > 1 && terms > few_terms) return true;
        }
        return false;
    }

    /// f as a multiple of a new variable, which its own multiples share.
    Sparse named(const Sparse& f) {
        const Sparse monic = ring_->monic(f);
        ring_->spend(100 * static_cast<Cost>(names_.size() * f.size()));
        const auto index = static_cast<Variable>(std::find(names_.begin(), names_.end(), monic) - names_.begin());
        const Sparse name = variable(first_name_ + index);
        if (index == names_.size()) {
            names_.push_back(monic);
            form_->domain.zero.push_back(ring_->subtract(monic, name));
            form_->has_names = true;
        }
        return ring_->multiply(name, ring_->constant(f.rbegin()->second));
    }

    Field field_;
    Variable first_name_;
    SparseRing* ring_;
    Expansion expansion_;
    NormalForm* form_;
    std::vector<Sparse> names_;
    std::vector<Fraction> fractions_;
    std::vector<Integer> integers_;
};

template <class Target>
NormalForm translate_question(const Question& question, SparseRing& ring, Expansion expansion, Target target) {
    for (std::size_t root_steps = 0;;) {
        NormalForm form;
        form.root_steps = root_steps;
        try {
            Translator translator{question, ring, expansion, form};
            for (const Claim& assumption : question.folded.assumptions) translator.assume(assumption);
            form.numerator = target(translator);
        } catch (const MissingRoots& missing) {
            root_steps += std::max(root_steps, missing.steps);
            continue;
        } catch (const NoNormalForm& none) {
            form.obstacle = none.cause;
        } catch (const OverBudget&) {
            form.obstacle = "the expansion is past its budget";
        } catch (const LimitExceeded&) {
            form.obstacle = "a coefficient is past a limit";
        }
        return form;
    }
}

} // namespace

NormalForm normal_form(const Question& question, SparseRing& ring, Expansion expansion) {
    return translate_question(question, ring, expansion, [&](Translator& translator) {
        if (question.function) throw NoNormalForm{"a function has no normal form"};
        return translator.difference(question.folded.identity);
    });
}

NormalForm normal_form(const Question& question, SparseRing& ring, const Syntax& side, std::uint32_t root) {
    return translate_question(question, ring, Expansion::named,
                              [&](Translator& translator) { return translator.translate(side, root).above; });
}

} // namespace nimbers::detail
