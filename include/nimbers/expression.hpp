#pragma once

#include <nimbers/expression/expression.hpp>
#include <nimbers/expression/field_name.hpp>
#include <nimbers/expression/limits.hpp>
#include <nimbers/expression/polynomial_text.hpp>
