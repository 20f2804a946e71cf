#pragma once

#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <map>

namespace nimbers::detail {

/// Each of transfinite_roots(f), with its multiplicity. Throws as that does.
std::map<TransfiniteNimber, std::size_t> roots_with_multiplicities(const Polynomial& f, const Job& job);

/// How many they are, which takes none of their fields.
std::size_t count_transfinite_roots(const Polynomial& f, const Job& job);

} // namespace nimbers::detail
