#pragma once

#include <nimbers/field/array.hpp>
#include <nimbers/field/element.hpp>
#include <nimbers/field/field.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/field/values.hpp>
