#pragma once

// The variables that a normal form adds to those of its question, and the cases into which it splits.

#include "verify/symbolic/normal_form.hpp"

namespace nimbers::detail {

/// A path through a tree of two-way splits. A translation that is repeated after each advance meets every leaf.
class Choices {
public:
    bool next() {
        if (used_ == path_.size()) path_.push_back(false);
        return path_[used_++];
    }
    bool has_split() const noexcept { return !path_.empty(); }
    /// False after the last leaf.
    bool advance() {
        while (!path_.empty() && path_.back()) path_.pop_back();
        if (!path_.empty()) path_.back() = true;
        used_ = 0;
        return !path_.empty();
    }

private:
    std::vector<bool> path_;
    std::size_t used_ = 0;
};

/// Each new variable stands for a value that is fixed at every point of the question. So a system that has no solution
/// with these variables free has none with their true values, whichever of their relations it leaves out.
class Names {
public:
    Names(Variable first, SparseRing& ring, NormalForm& form, Choices& choices)
        : next_{first}, ring_{&ring}, form_{&form}, choices_{&choices} {}

    SparseRing& ring() const noexcept { return *ring_; }
    System& domain() const noexcept { return form_->domain; }
    std::size_t root_steps() const noexcept { return form_->root_steps; }

    Variable fresh() noexcept { return next_++; }
    /// A power of v from which the form's roots can be taken.
    Sparse value(Variable v) { return ring_->frobenius(ring_->variable(v), form_->root_steps); }

    /// The variable for the opaque constants with this number.
    Sparse opaque(Word number);
    /// f as a multiple of a new variable, which its own multiples share.
    Sparse named(const Sparse& f);
    /// f as one term or none: a monomial times a power of a name.
    Sparse as_term(const Sparse& f);
    /// What value(v) is, if v is a name; otherwise null.
    const Sparse* definition(Variable v) const;

    /// Whether the domain says so outright of a constant or a variable.
    bool is_nonzero(const Sparse& f);
    /// Splits on whether f is zero, unless that is known, and records the side that is taken in the domain.
    bool vanishes(const Sparse& f);

private:
    bool is_listed(const Sparse& f, const std::vector<Sparse>& list);

    Variable next_;
    SparseRing* ring_;
    NormalForm* form_;
    Choices* choices_;
    std::map<Variable, Sparse> definitions_;
    std::map<Word, Variable> opaque_;
};

} // namespace nimbers::detail
