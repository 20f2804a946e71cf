#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/nimber/nimber.hpp>

#include <cstddef>
#include <utility>

namespace nimbers::detail {

/// Two nimbers whose top bits are i and j and whose product is `value`. The top bit of `value` must be set in the
/// nim-product of [2^i] and [2^j], which is just when there are such. Costs a few divisions.
std::pair<Nimber, Nimber> corner_sides(std::size_t i, std::size_t j, const Nimber& value, const Job& job);

} // namespace nimbers::detail
