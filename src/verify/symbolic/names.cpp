#include "verify/symbolic/names.hpp"

#include <algorithm>

namespace nimbers::detail {

Sparse Names::opaque(Word number) {
    // Its one value is an assumption that the domain leaves out.
    form_->has_every_assumption = false;
    const auto [entry, is_new] = opaque_.try_emplace(number);
    if (is_new) entry->second = fresh();
    return value(entry->second);
}

Sparse Names::named(const Sparse& f) {
    const Sparse monic = ring_->monic(f);
    ring_->spend(100 * static_cast<Cost>(definitions_.size() * f.size()));
    auto entry = std::ranges::find_if(definitions_, [&](const auto& known) { return known.second == monic; });
    if (entry == definitions_.end()) {
        entry = definitions_.emplace(fresh(), monic).first;
        domain().zero.push_back(ring_->subtract(monic, value(entry->first)));
        form_->has_names = true;
    }
    return ring_->multiply(value(entry->first), ring_->constant(f.rbegin()->second));
}

Sparse Names::as_term(const Sparse& f) {
    if (f.size() < 2) return f;
    auto [common, rest] = ring_->split_common_factor(f);
    const std::size_t steps = root_steps() == 0 ? ring_->take_pth_roots(rest) : 0;
    return ring_->multiply(common, ring_->frobenius(named(rest), steps));
}

const Sparse* Names::definition(Variable v) const {
    const auto entry = definitions_.find(v);
    return entry == definitions_.end() ? nullptr : &entry->second;
}

bool Names::is_listed(const Sparse& f, const std::vector<Sparse>& list) {
    ring_->spend(20 * static_cast<Cost>(list.size()));
    const Sparse monic = ring_->monic(f);
    return std::ranges::any_of(list, [&](const Sparse& g) { return g.size() == f.size() && ring_->monic(g) == monic; });
}

bool Names::is_nonzero(const Sparse& f) {
    if (is_constant(f)) return !f.empty();
    const Variable v = f.begin()->first.front().first;
    ring_->spend(200 * static_cast<Cost>(domain().nonzero.size()));
    const auto is_multiple = [&](const Sparse& g) { return g.size() == 1 && degrees(g).contains(v); };
    if (std::ranges::any_of(domain().nonzero, is_multiple)) return true;
    return definition(v) != nullptr && is_listed(*definition(v), domain().nonzero);
}

bool Names::vanishes(const Sparse& f) {
    if (is_constant(f)) return f.empty();
    const auto splits = [&](const Sparse& g) {
        if (is_listed(g, domain().zero)) return true;
        if (g.size() == 1 ? is_nonzero(g) : is_listed(g, domain().nonzero)) return false;
        const bool is_zero = choices_->next();
        (is_zero ? domain().zero : domain().nonzero).push_back(g);
        return is_zero;
    };
    if (f.size() > 1) return splits(f);
    return std::ranges::any_of(f.begin()->first,
                               [&](const auto& factor) { return splits(ring_->variable(factor.first)); });
}

} // namespace nimbers::detail
