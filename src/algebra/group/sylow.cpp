#include "algebra/group/sylow.hpp"

#include "algebra/arrays.hpp"
#include "algebra/group/integer_factors.hpp"
#include "algebra/work.hpp"
#include "core/modular.hpp"
#include "core/power.hpp"

#include <algorithm>
#include <map>
#include <memory>

namespace nimbers::detail {
namespace {

/// pow for a positive exponent that is already reduced: in a small field, planning would cost more than the power.
Element plain_power(const Element& a, const Integer& exponent) {
    const FieldState& field = state_of(a);
    const auto multiply = [&](Element& b, const Element& c) {
        field.multiply_one(Access::data(b), Access::data(b), Access::data(c));
    };
    const auto square = [&](Element& b) {
        field.stride() <= sizeof(DoubleWord) ? multiply(b, b) : field.square(Access::data(b), Access::data(b), 1);
    };
    return positive_power(a, limbs(exponent), multiply, square);
}

/// A cyclic group as a binary tree of subgroups of coprime orders. An element goes to one child by the power that
/// kills the other, so Huffman's shape makes the exponents shortest in all.
class SubgroupTree {
public:
    SubgroupTree(Integer order, PartialFactors factors) : composites_{std::move(factors.composites)} {
        std::multimap<Integer, std::unique_ptr<Node>> forest;
        const auto plant = [&](Node node) {
            auto owned = std::make_unique<Node>(std::move(node));
            forest.emplace(owned->order, nullptr)->second = std::move(owned);
        };
        for (const Integer& prime : factors.primes) {
            auto group = std::make_unique<const SylowGroup>(prime, order);
            Integer power = pow(prime, static_cast<unsigned>(group->exponent()));
            order /= power;
            plant({std::move(power), std::move(group)});
        }
        unfactored_order_ = order;
        if (order != 1) plant({std::move(order)});
        while (forest.size() > 1) {
            std::unique_ptr<Node> left = std::move(forest.extract(forest.begin()).mapped());
            std::unique_ptr<Node> right = std::move(forest.extract(forest.begin()).mapped());
            plant({left->order * right->order, nullptr, std::move(left), std::move(right)});
        }
        if (!forest.empty()) root_ = std::move(forest.begin()->second);
    }

    /// The order of the subgroup that belongs to no known prime, and composites that hold its prime factors.
    const Integer& unfactored_order() const noexcept { return unfactored_order_; }
    const std::vector<Integer>& composites() const noexcept { return composites_; }

    /// Appends the components of `a`. Returns its image in the unfactored subgroup, unless that is 1.
    std::optional<Element> split(const Element& a, std::vector<Component>& components, const Job& job) const {
        std::optional<Element> rest;
        if (root_) descend(*root_, a, components, rest, job);
        return rest;
    }

private:
    struct Node {
        Integer order;
        std::unique_ptr<const SylowGroup> group{};
        std::unique_ptr<Node> left{};
        std::unique_ptr<Node> right{};
    };

    static void descend(const Node& node, Element a, std::vector<Component>& components, std::optional<Element>& rest,
                        const Job& job) {
        if (is_one(a)) return;
        if (node.group) {
            components.push_back({node.group.get(), std::move(a)});
        } else if (!node.left) {
            rest = std::move(a);
        } else {
            if (!fits_word(node.order)) checkpoint(job, "an order", components.size());
            descend(*node.left, plain_power(a, node.right->order), components, rest, job);
            descend(*node.right, plain_power(a, node.left->order), components, rest, job);
        }
    }

    std::vector<Integer> composites_;
    Integer unfactored_order_;
    std::unique_ptr<Node> root_;
};

/// What a field keeps: the tree of the primes that are quick to find, and once an element needs it, a tree for the
/// subgroup that those leave.
struct QuickTree : SubgroupTree {
    using SubgroupTree::SubgroupTree;
};
struct ThoroughTree : SubgroupTree {
    using SubgroupTree::SubgroupTree;
};

/// In a quadratic extension of a binary field of Q elements, Q + 1 and Q - 1 are coprime: so the group is the product
/// of the elements of norm 1 and the group of the base, where arithmetic is cheaper.
bool splits_over_subfield(const FieldState& field) noexcept {
    return field.characteristic() == 2 && field.base() != nullptr && field.degree() == 2 * field.base()->degree();
}

/// Adds the components of an element of the whole group, or of norm 1 where the field splits_over_subfield.
void add_components(const Element& a, Decomposition& result, const Job& job) {
    const FieldState& field = state_of(a);
    const QuickTree& quick = field.derived<QuickTree>([&] {
        const Integer order = splits_over_subfield(field) ? field.base()->size() + 1 : field.size() - 1;
        std::vector<Integer> parts = cyclotomic_parts(field.characteristic(), field.degree());
        std::erase_if(parts, [&](const Integer& part) { return gcd(part, order) == 1; });
        return QuickTree{order, factor_quickly(parts)};
    });
    const std::optional<Element> rest = quick.split(a, result.components, job);
    if (!rest) return;
    const ThoroughTree& thorough = field.derived<ThoroughTree>([&] {
        return ThoroughTree{quick.unfactored_order(), factor_thoroughly(quick.composites(), job)};
    });
    if (thorough.split(*rest, result.components, job)) result.obstacle = &thorough.composites().front();
}

} // namespace

SylowGroup::SylowGroup(Integer prime, const Integer& group_order) : prime_{std::move(prime)}, logs_{low_word(prime_)} {
    Integer rest;
    exponent_ = mpz_remove(mpz(rest), mpz(group_order), mpz(prime_));
}

std::size_t SylowGroup::height(Element a) const {
    std::size_t height = 0;
    while (!is_one(a) && ++height < exponent_) a = plain_power(a, prime_);
    return height;
}

void SylowGroup::check_reach(const Element& base) const {
    const Word largest = PrimeLogs::largest_prime(state_of(base));
    if (prime_ > largest) {
        throw LimitExceeded{"the logarithm is out of reach: the order of the base has the prime factor " +
                            abbreviate(prime_) + ", past the limit of " + std::to_string(largest)};
    }
    if (exponent_ > 1 && bit_length(pow(prime_, static_cast<unsigned>(height(base)))) > 63) {
        throw LimitExceeded{"the logarithm is out of reach: the order of the base has a power of " +
                            abbreviate(prime_) + " as a factor that is past the limit of 2^63"};
    }
}

SylowGroup::Base SylowGroup::prepare(const Element& base, const Job& job) const {
    const Word prime = low_word(prime_);
    Element bottom = base;
    Word order = prime;
    for (std::size_t steps = height(base); steps > 1; --steps, order *= prime) bottom = plain_power(bottom, prime_);
    return {base, order, inverse_modulo(logs_.log(bottom, job), prime)};
}

Word SylowGroup::log(const Element& x, const Base& base, const Job& job) const {
    const Word prime = low_word(prime_);
    const auto digit = [&](const Element& a) { return multiply_modulo(logs_.log(a, job), base.unit_inverse, prime); };
    if (base.order == prime) return digit(x);
    Word log = 0;
    for (Word place = 1; place < base.order; place *= prime) {
        log += place * digit(pow(x / pow(base.value, log), base.order / prime / place));
    }
    return log;
}

void Decomposition::check_complete(const FieldState& field, std::string_view what) const {
    if (obstacle == nullptr) return;
    throw LimitExceeded{std::string{what} + " needs the prime factors of " + std::to_string(field.characteristic()) +
                        '^' + std::to_string(field.degree()) + " - 1, and a composite factor of " +
                        std::to_string(format_label(*obstacle).size()) + " digits could not be split"};
}

void check_order_size(const FieldState& field, std::string_view what) {
    if (label_bits(field) <= limits::order_bits) return;
    throw LimitExceeded{std::string{what} + " needs the prime factors of " + std::to_string(field.characteristic()) +
                        '^' + std::to_string(field.degree()) + " - 1, which is past the limit of " +
                        std::to_string(limits::order_bits) + " bits"};
}

Decomposition decompose(Element a, std::string_view what, const Job& job) {
    check_order_size(state_of(a), what);
    Decomposition result;
    result.components.reserve(8);
    while (splits_over_subfield(state_of(a))) {
        const FieldState& field = state_of(a);
        Element conjugate = a;
        field.conjugate(Access::data(conjugate), Access::data(a));
        add_components(conjugate / a, result, job);

        conjugate *= a;
        a = Access::zero({field.share_base(Access::parent(conjugate).state)});
        field.descend(Access::data(a), Access::data(conjugate));
    }
    if (!is_one(a)) add_components(a, result, job);
    return result;
}

} // namespace nimbers::detail
