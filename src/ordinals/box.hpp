#pragma once

// The finite fields in which dense transfinite nimbers are kept.
//
// A number N is *closed* if the degree of kappa(q) divides it for each prime power q that does. Then GF(2^N) is a
// *box*: the ordinals whose coefficients are below 2^b and whose exponents w^k * e_k + ... + e_0 have each e_k below
// q_k, where b and q_k are the powers of 2 and of odd_prime(k) in N. In the label of such an ordinal, bit j of a
// coefficient is bit j + b * (e_0 + q_0 * (e_1 + ...)), so labels are in the order of their ordinals. The gcd and the
// lcm of closed numbers are closed, and box M lies in box N just when M divides N.

#include <nimbers/core/job.hpp>
#include <nimbers/field/element.hpp>
#include <nimbers/ordinals/ordinal.hpp>

#include "field/state.hpp"

#include <optional>

namespace nimbers::detail {

/// The least closed multiple of n. Throws DomainError unless n is positive, and LimitExceeded if that box is past the
/// limit: at once, where closure_at_least shows it.
std::size_t closure(const Integer& n, const Job& job = {});

/// The product of the sides that the terms of an ordinal reach, whose closure is its least box. It takes no alpha, and
/// stops at the first factor that takes it past the limit.
Integer extent_of(const Ordinal& a);

/// The least box that holds an ordinal. Throws LimitExceeded as closure does.
std::size_t least_box(const Ordinal& a, const Job& job = {});

/// Whether box_state accepts a closed number. A power of two may be as large as NimField's top level, and any other
/// as large as limits::ordinal_degree.
bool box_fits(const Integer& closed) noexcept;

/// The box of a closed degree. For a power of two it is NimField's level. Any other is named ordinals(N), and its base
/// is the box N / p, for the largest prime p of N. The boxes last used are kept. Throws LimitExceeded unless box_fits.
StatePointer box_state(std::size_t closed, const Job& job = {});

/// Whether box_state gives this field, as it does NimField's levels.
bool is_box(const FieldState& field) noexcept;

// Labels. None of these makes a box, and each takes time about linear in the label.

/// The label of an ordinal in a box, or nothing if it does not lie there.
std::optional<Integer> box_label(const Ordinal& a, std::size_t box);
/// The ordinal with a label below 2^box.
Ordinal box_ordinal(const Integer& label, std::size_t box);
/// The label in box `to` of what has this label in box `from`, or nothing if it does not lie there.
std::optional<Integer> move_label(const Integer& label, std::size_t from, std::size_t to);
/// The least box that holds what has this label in `box`.
std::size_t least_box(const Integer& label, std::size_t box);

/// An ordinal as an element of a box that holds it.
Element box_element(const Ordinal& a, std::size_t box, const Job& job = {});

/// Packs an element of any box for any other. False, with nothing written, if it does not lie there.
bool move_between_boxes(const FieldState& to, FieldState::Out out, const FieldState& from, FieldState::In a);

} // namespace nimbers::detail
