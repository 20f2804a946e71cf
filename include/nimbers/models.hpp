#pragma once

#include <nimbers/models/custom_field.hpp>
#include <nimbers/models/embedding.hpp>
#include <nimbers/models/extension_field.hpp>
#include <nimbers/models/fan_paar_field.hpp>
#include <nimbers/models/limits.hpp>
#include <nimbers/models/polynomial_field.hpp>
