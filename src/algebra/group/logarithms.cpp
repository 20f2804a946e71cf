#include <nimbers/algebra/elements.hpp>

#include "algebra/arrays.hpp"
#include "algebra/group/sylow.hpp"
#include "core/modular.hpp"

#include <algorithm>
#include <memory>

namespace nimbers {
namespace {

const Element* component_in(const detail::Decomposition& parts, const detail::SylowGroup* group) {
    const auto found = std::ranges::find(parts.components, group, &detail::Component::group);
    return found != parts.components.end() ? &found->value : nullptr;
}

/// Logarithms to one base other than 0 and 1: one in each Sylow subgroup, joined by the Chinese remainder theorem.
class Logarithms {
public:
    Logarithms(const Element& base, const Job& job)
        : base_{detail::in_smallest_level(base)}, field_{base_.field()},
          parts_{detail::decompose(base_, "the logarithm", job)} {
        parts_.check_complete(detail::state_of(base_), "the logarithm");
    }

    /// For a nonzero x.
    std::optional<Integer> of(const Element& x, const Job& job) const {
        if (!field_.contains(x)) return std::nullopt;
        const detail::Decomposition targets = detail::decompose(field_.element(x), "the logarithm", job);
        if (!is_power(targets)) return std::nullopt;

        Integer log = 0;
        for (const auto& [group, base, period, period_inverse] : steps_.get([&] { return prepare(job); })) {
            const Element* const target = component_in(targets, group);
            const detail::Word wanted = target != nullptr ? group->log(*target, base, job) : 0;
            const detail::Word missing = wanted + base.order - detail::residue(log, base.order);
            mpz_addmul_ui(detail::mpz(log), detail::mpz(period),
                          detail::multiply_modulo(missing, period_inverse, base.order));
        }
        return log;
    }

private:
    struct Step {
        const detail::SylowGroup* group;
        detail::SylowGroup::Base base;
        Integer period;              ///< The product of the orders of the earlier steps.
        detail::Word period_inverse; ///< Modulo the order of this one.
    };

    /// In a cyclic group, an element is a power of the base exactly when its order divides that of the base.
    bool is_power(const detail::Decomposition& targets) const {
        return targets.obstacle == nullptr && std::ranges::all_of(targets.components, [&](const auto& target) {
                   const Element* const base = component_in(parts_, target.group);
                   return base != nullptr && (target.group->exponent() == 1 ||
                                              target.group->height(target.value) <= target.group->height(*base));
               });
    }

    std::vector<Step> prepare(const Job& job) const {
        for (const auto& [group, value] : parts_.components) group->check_reach(value);
        std::vector<Step> steps;
        steps.reserve(parts_.components.size());
        Integer period = 1;
        for (const auto& [group, value] : parts_.components) {
            detail::SylowGroup::Base base = group->prepare(value, job);
            const detail::Word order = base.order;
            steps.push_back(
                {group, std::move(base), period, detail::inverse_modulo(detail::residue(period, order), order)});
            period *= order;
        }
        return steps;
    }

    Element base_; ///< In its least field, which holds all its powers.
    Field field_;
    detail::Decomposition parts_;
    detail::Lazy<std::vector<Step>> steps_;
};

} // namespace

std::optional<Integer> log(const Element& x, const Element& base, const Job& job) {
    detail::check_mix(detail::Access::parent(x), detail::Access::parent(base));
    if (detail::is_one(x)) return 0;
    if (x == base) return 1;
    if (x.is_zero() || base.is_zero() || detail::is_one(base)) return std::nullopt;

    // A batch seldom changes its base, so the last few are remembered. Each keeps its field alive.
    constexpr std::size_t remembered_bases = 8;
    static const auto* const bases = new detail::Cache<std::pair<std::uint64_t, Integer>, Logarithms>{remembered_bases};
    const auto make = [&] { return std::make_shared<Logarithms>(base, job); };
    return bases->get({detail::state_of(base).id(), base.label()}, make)->of(x, job);
}

} // namespace nimbers
