#pragma once

#include <nimbers/algebra/elements.hpp>
#include <nimbers/algebra/factoring.hpp>
#include <nimbers/algebra/limits.hpp>
#include <nimbers/algebra/matrix.hpp>
#include <nimbers/algebra/nimber_operands.hpp>
#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/algebra/vector_space.hpp>
