#pragma once

#include "field/towers/levels.hpp"

namespace nimbers::detail {

/// The Fan-Paar tower. Never destroyed. Each element is packed as the nimber that the standard isomorphism sends it
/// to, so the two towers share their arithmetic and differ only in labels.
const Levels& fan_paar_levels();

} // namespace nimbers::detail
