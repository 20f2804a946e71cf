#pragma once

// The whole library.

#include <nimbers/algebra.hpp>
#include <nimbers/core.hpp>
#include <nimbers/expression.hpp>
#include <nimbers/field.hpp>
#include <nimbers/games.hpp>
#include <nimbers/kernels.hpp>
#include <nimbers/models.hpp>
#include <nimbers/nimber.hpp>
#include <nimbers/ordinals.hpp>
#include <nimbers/tables.hpp>
#include <nimbers/verify.hpp>
