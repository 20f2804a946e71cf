#pragma once

#include <nimbers/field/field.hpp>

#include <random>
#include <vector>

namespace nimbers::test {

/// Elements to test with: 0, 1, the last label, both sides of each level's and the first limbs' boundaries, and then
/// `random_count` random ones, of every length.
std::vector<Element> sample_elements(const Field& field, std::mt19937_64& generator, std::size_t random_count);

/// The seeded law suite that every field passes: the axioms; powers, roots, Frobenius, trace and norm against their
/// definitions; batches and arrays against single elements; its tie to GF(p); and for a level of a tower, its tie to
/// the level below. `rounds` is the number of random cases of each law.
void check_field_laws(const Field& field, std::size_t rounds = 20);

} // namespace nimbers::test
