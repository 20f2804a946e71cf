#pragma once

#include <nimbers/ordinals/alpha.hpp>
#include <nimbers/ordinals/limits.hpp>
#include <nimbers/ordinals/ordinal.hpp>
#include <nimbers/ordinals/ordinal_field.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>
