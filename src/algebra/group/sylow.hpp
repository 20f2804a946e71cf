#pragma once

// A field's multiplicative group is the product of its Sylow subgroups, and an element's order and logarithm follow
// from those of its components.

#include "algebra/group/prime_logs.hpp"

#include <optional>
#include <vector>

namespace nimbers::detail {

/// The elements of one field whose order is a power of one prime.
class SylowGroup {
public:
    /// For a prime that divides `group_order`.
    SylowGroup(Integer prime, const Integer& group_order);

    const Integer& prime() const noexcept { return prime_; }
    /// The order of the group is prime()^exponent().
    std::size_t exponent() const noexcept { return exponent_; }

    /// The k for which a member has order prime()^k.
    std::size_t height(Element a) const;

    /// Throws LimitExceeded unless logarithms to this base are within reach.
    void check_reach(const Element& base) const;
    /// A member other than 1, as the base of logarithms.
    struct Base {
        Element value;
        Word order;
        Word unit_inverse; ///< 1 over the tabulated logarithm of its power of prime order.
    };
    /// For a base that is within reach.
    Base prepare(const Element& base, const Job& job) const;
    /// The least n with base^n = x, by the method of Pohlig and Hellman, for a member no higher than the base.
    Word log(const Element& x, const Base& base, const Job& job) const;

private:
    Integer prime_;
    std::size_t exponent_;
    PrimeLogs logs_;
};

struct Component {
    const SylowGroup* group;
    Element value;
};

/// The images of an element under homomorphisms, one for each prime and fixed for its field, that are one to one on
/// that prime's Sylow subgroup and send the others to 1.
struct Decomposition {
    std::vector<Component> components; ///< Those other than 1.
    /// If they are not all: a composite factor of the group order that could not be split.
    const Integer* obstacle = nullptr;

    /// Throws LimitExceeded if there is an obstacle, saying that `what` needs its factors.
    void check_complete(const FieldState& field, std::string_view what) const;
};

/// Throws LimitExceeded past limits::order_bits, naming `what`.
void check_order_size(const FieldState& field, std::string_view what);

/// For a nonzero element of a finite field. Throws as check_order_size does.
Decomposition decompose(Element a, std::string_view what, const Job& job);

} // namespace nimbers::detail
