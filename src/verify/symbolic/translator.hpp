#pragma once

#include "verify/symbolic/exponents.hpp"
#include "verify/symbolic/traces.hpp"

namespace nimbers::detail {

/// Wherever its expression is defined, `below` is not zero and the value is above / below. Nothing is ever cancelled.
struct Fraction {
    Sparse above;
    Sparse below;
};

struct NoNormalForm {
    std::string cause;
};

/// Turns syntax trees into fractions, and records in a form's domain the conditions under which they are defined.
class Translator {
public:
    Translator(const Question& question, SparseRing& ring, Expansion expansion, NormalForm& form, Choices& choices);
    Translator(const Translator&) = delete;
    Translator& operator=(const Translator&) = delete;
    ~Translator() = default;

    /// An assumption with no normal form is dropped: that leaves more points, so a proof is still a proof.
    void assume(const Claim& claim);
    /// The numerator of the left side minus the right. Throws NoNormalForm, as translate does.
    Sparse difference(const Claim& claim);
    Fraction translate(const Syntax& syntax, std::uint32_t root, bool as_term = false);

    /// Adds to the domain what its equations say of roots of unity, open powers and traces.
    void draw_consequences();

private:
    /// What the operations above a node need of it, in a structured form.
    struct Role {
        bool is_traced = false; ///< It must be a polynomial.
        bool is_factor = false; ///< Its numerator and denominator should be single terms.
    };

    bool is_structured() const noexcept { return expansion_ == Expansion::structured; }
    std::vector<Role> roles(const Syntax& syntax, std::uint32_t root, bool as_term) const;
    bool assume_order_or_degree(const Syntax& call, const Syntax& number);
    Fraction step(const Syntax& syntax, const Node& node);
    Exponent integer_step(const Syntax& syntax, const Node& node);

    Fraction whole(Sparse f) { return {std::move(f), ring_->one()}; }
    Fraction negative(Fraction a) { return {ring_->negate(std::move(a.above)), std::move(a.below)}; }
    Fraction reciprocal(Fraction a);
    Fraction sum(Fraction a, Fraction b);
    Fraction product(const Fraction& a, const Fraction& b);
    Fraction frobenius(const Fraction& a, const Integer& steps);
    Fraction power(Fraction a, const Integer& exponent);
    Fraction power_by_cases(Fraction a, const Integer& exponent);
    Fraction open_power(Fraction a, const Exponent& exponent);
    Fraction square_root(const Fraction& a);
    std::optional<Fraction> trace_or_norm(const Node& node);
    Fraction sum_of_conjugates(Fraction a, std::size_t n, std::size_t d);
    std::optional<Fraction> sum_over_field(const Syntax& syntax, const Node& node);
    bool swells(const Sparse& f, Integer exponent);

    const Question* question_;
    Field field_;
    SparseRing* ring_;
    Expansion expansion_;
    NormalForm* form_;
    Names names_;
    Traces traces_;
    OpenPowers powers_;
    std::vector<std::pair<Fraction, Variable>> roots_;
    Role role_; ///< Of the node in hand.
    std::vector<Fraction> fractions_;
    std::vector<Exponent> integers_;
};

} // namespace nimbers::detail
