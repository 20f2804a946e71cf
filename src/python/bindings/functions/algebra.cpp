// Polynomials and matrices.

#include "python/bindings/functions/operations.hpp"

namespace nimbers::python {

template <>
py::object to_python(const Factor& value) {
    return record("Factor", {{"polynomial", value.polynomial}, {"multiplicity", value.multiplicity}});
}

template <>
py::object to_python(const Division& value) {
    return record("Division", {{"quotient", value.quotient}, {"remainder", value.remainder}});
}

template <>
py::object to_python(const Bezout& value) {
    return record("Bezout", {{"gcd", value.gcd}, {"s", value.s}, {"t", value.t}});
}

namespace {

using Vector = std::vector<Element>;

void bind_polynomials(Binder& m) {
    using P = const Polynomial&;
    m.slow("polynomial", [](const FieldArray& coefficients) { return Polynomial{coefficients}; });
    m.slow("parse_polynomial", [](const std::string& text, const Field& field, const Job& job) {
        return parse_polynomial(text, field, job);
    });
    m.slow("monomial", [](const Element& a, const Integer& degree) { return Polynomial::monomial(a, degree); });
    m.slow("from_roots", [](const Field& field, const Vector& roots) { return Polynomial::from_roots(field, roots); });
    m.slow("over", [](P f, const Field& field) { return f.over(field); });
    m.quick("field_of", [](P f) { return f.field(); });
    m.quick("degree", [](P f) { return f.degree(); });
    m.quick("entry", [](P f, std::size_t power) { return f.coefficient(power); });
    m.slow("coefficients", [](P f) { return f.coefficients(); });
    m.slow("to_string", [](P f) { return to_string(f); });
    m.quick("equal", [](P f, P g) { return f == g; });
    m.quick("less", [](P f, P g) { return f < g; });
    m.quick("hash", [](P f) { return std::hash<Polynomial>{}(f); });
    m.slow("apply", [](P f, const Element& a) { return f(a); });
    m.slow("apply", [](P f, const FieldArray& a) { return f(a); });
    m.slow("apply_each", [](P f, const Vector& points) { return f(points); });

    bind_ring_operators<Polynomial, Polynomial>(m);
    bind_field_operators<Polynomial, Element>(m);
    bind_ring_operators<Element, Polynomial>(m);
    m.slow("negative", [](P f) { return -f; });
    m.slow("divide", [](P f, P g) { return divide(f, g); });
    m.slow("pow", [](P f, const Integer& exponent, const Job&) { return pow(f, exponent); });
    m.slow("pow_mod", [](P f, const Integer& exponent, P g, const Job& job) { return pow_mod(f, exponent, g, job); });
    m.slow("monic", [](P f) { return monic(f); });
    m.slow("derivative", [](P f) { return derivative(f); });
    m.slow("gcd", [](P f, P g, const Job& job) { return gcd(f, g, job); });
    m.slow("extended_gcd", [](P f, P g, const Job& job) { return extended_gcd(f, g, job); });
    m.slow("compose", [](P f, P g, const Job& job) { return compose(f, g, job); });
    m.slow("resultant", [](P f, P g, const Job& job) { return resultant(f, g, job); });
    m.slow("discriminant", [](P f, const Job& job) { return discriminant(f, job); });
    m.slow("interpolate", [](const Vector& points, const Vector& values) { return interpolate(points, values); });
    m.slow("berlekamp_massey", [](const FieldArray& terms, const Job& job) { return berlekamp_massey(terms, job); });
    m.slow("berlekamp_massey", [](const Vector& terms, const Job& job) { return berlekamp_massey(terms, job); });

    m.slow("factor", [](P f, const Job& job) { return factor(f, job); });
    m.slow("roots", [](P f, const Job& job) { return roots(f, job); });
    m.slow("is_irreducible", [](P f, const Job& job) { return is_irreducible(f, job); });
    m.slow("is_primitive", [](P f, const Job& job) { return is_primitive(f, job); });
    m.slow("irreducible_polynomial",
           [](const Field& field, const Integer& n, const Job& job) { return irreducible_polynomial(field, n, job); });
    m.slow("primitive_polynomial",
           [](const Field& field, const Integer& n, const Job& job) { return primitive_polynomial(field, n, job); });
}

void bind_matrices(Binder& m) {
    using M = const Matrix&;
    m.slow("matrix", [](const FieldArray& entries, std::size_t rows, std::size_t columns) {
        if (entries.empty()) return Matrix{entries.field(), rows, columns};
        std::vector<FieldArray> parts;
        parts.reserve(rows);
        for (std::size_t row = 0; row < rows; ++row) parts.push_back(entries.slice(row * columns, columns));
        return Matrix{entries.field(), parts};
    });
    m.slow("matrix_entries", [](M a) {
        FieldArray entries = FieldArray::zeros(a.field(), a.rows() * a.columns());
        for (std::size_t i = 0; i < entries.size(); ++i) entries.set(i, a(i / a.columns(), i % a.columns()));
        return entries;
    });
    m.slow("identity", [](const Field& field, const Integer& size) { return Matrix::identity(field, size); });
    m.quick("field_of", [](M a) { return a.field(); });
    m.quick("shape", [](M a) { return std::pair{a.rows(), a.columns()}; });
    m.quick("entry", [](M a, std::size_t row, std::size_t column) -> Element { return a(row, column); });
    m.quick("set_entry", [](py::handle matrix, std::size_t row, std::size_t column, const Element& value) {
        unshared<Matrix>(matrix).set(row, column, value);
    });
    m.quick("equal", [](M a, M b) { return a == b; });

    m.slow("add", [](M a, M b) { return a + b; });
    m.slow("subtract", [](M a, M b) { return a - b; });
    m.slow("negative", [](M a) { return -a; });
    m.slow("multiply", [](M a, const Element& scalar) { return a * scalar; });
    m.slow("multiply", [](const Element& scalar, M a) { return scalar * a; });
    m.slow("quotient", [](M a, const Element& scalar) { return a * inverse(scalar); });
    m.slow("matrix_product", [](M a, M b, const Job& job) { return multiply(a, b, job); });
    m.slow("matrix_product", [](M a, const Vector& column, const Job&) { return a * column; });
    m.slow("pow", [](M a, const Integer& exponent, const Job& job) { return pow(a, exponent, job); });
    m.slow("inverse", [](M a, const Job& job) { return inverse(a, job); });
    m.slow("transpose", [](M a) { return transpose(a); });
    m.slow("trace", [](M a) { return trace(a); });
    m.slow("rank", [](M a, const Job& job) { return rank(a, job); });
    m.slow("determinant", [](M a, const Job& job) { return determinant(a, job); });
    m.slow("reduced_echelon_form", [](M a, const Job& job) { return reduced_echelon_form(a, job); });
    m.slow("solve", [](M a, M b, const Job& job) { return solve(a, b, job); });
    m.slow("solve", [](M a, const Vector& b, const Job& job) { return solve(a, b, job); });
    m.slow("kernel", [](M a, const Job& job) { return kernel(a, job); });
    m.slow("characteristic_polynomial", [](M a, const Job& job) { return characteristic_polynomial(a, job); });
    m.slow("minimal_polynomial", [](M a, const Job& job) { return minimal_polynomial(a, job); });
}

} // namespace

void bind_algebra(Binder& m) {
    bind_polynomials(m);
    bind_matrices(m);
}

} // namespace nimbers::python
