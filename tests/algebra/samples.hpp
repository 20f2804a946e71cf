#pragma once

#include <nimbers/algebra.hpp>
#include <nimbers/field.hpp>
#include <nimbers/models.hpp>

#include "support/errors.hpp"
#include "support/jobs.hpp"
#include "support/random.hpp"

#include <string>
#include <vector>

namespace nimbers::test {

/// Fields small enough to try every element.
inline std::vector<Field> tiny_fields() {
    std::vector<Field> fields{NimField{0}, NimField{1}, NimField{2}, NimField{3}, FanPaarField{2}};
    fields.insert(fields.end(), {PrimeField{3}, PrimeField{17}, DigitField{3, 1}, DigitField{3, 2}, DigitField{7, 1}});
    fields.insert(fields.end(), {PolynomialField::conway(2, 3), PolynomialField::conway(2, 6)});
    fields.push_back(PolynomialField::conway(5, 3));
    return fields;
}

/// The Gaussian integers modulo 7.
inline Field custom_field_of_49() {
    return CustomField{7, 2, [](int u, int v) {
                           return (u % 7 * (v % 7) + 6 * (u / 7) * (v / 7)) % 7 +
                                  (u % 7 * (v / 7) + u / 7 * (v % 7)) % 7 * 7;
                       }};
}

/// Every way of packing an element: bytes, short words, one limb and several, and small and large digits.
inline std::vector<Field> varied_fields() {
    std::vector<Field> fields{PolynomialField::ghash(), PolynomialField::conway(2, 12), FanPaarField{4}};
    for (const int level : {0, 2, 3, 4, 5, 6, 7, 9}) fields.push_back(NimField{level});
    fields.insert(fields.end(), {PrimeField{3}, PrimeField{4294967291}, DigitField{3, 2}, DigitField{3, 4}});
    fields.insert(fields.end(), {DigitField{65537, 1}, PolynomialField::conway(3, 3)});
    return fields;
}

inline std::vector<Element> random_elements(const Field& field, std::size_t count, std::mt19937_64& generator) {
    std::vector<Element> elements;
    while (elements.size() < count) elements.push_back(field.random(generator));
    return elements;
}

inline Element random_unit(const Field& field, std::mt19937_64& generator) {
    const Element a = field.random(generator);
    return a.is_zero() ? random_unit(field, generator) : a;
}

inline Polynomial random_polynomial(const Field& field, std::size_t degree, std::mt19937_64& generator) {
    std::vector<Element> coefficients = random_elements(field, degree, generator);
    coefficients.push_back(random_unit(field, generator));
    return {field, coefficients};
}

inline Matrix random_matrix(const Field& field, std::size_t rows, std::size_t columns, std::mt19937_64& generator) {
    Matrix a{field, rows, columns};
    for (std::size_t i = 0; i < rows; ++i) {
        for (std::size_t j = 0; j < columns; ++j) a.set(i, j, field.random(generator));
    }
    return a;
}

/// The labels, with spaces between them.
inline std::string labels_of(const std::vector<Element>& elements) {
    std::string text;
    for (const Element& a : elements) text += (text.empty() ? "" : " ") + format_label(a.label());
    return text;
}

/// The elements of a finite field that pass a test, by label.
template <class Test>
std::vector<Element> all_that(const Field& field, Test passes) {
    std::vector<Element> found;
    for (const Element a : field) {
        if (passes(a)) found.push_back(a);
    }
    return found;
}

} // namespace nimbers::test
