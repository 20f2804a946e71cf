#pragma once

// PARI builds each field from its definition, inside a field of its own choosing.

#include <nimbers/algebra.hpp>
#include <nimbers/models.hpp>

#include "pari/gp.hpp"

namespace nimbers::test {

inline std::string in_gp(const Element& a) {
    return "label(" + format_label(a.label()) + ')';
}

inline std::string in_gp(const std::vector<Element>& elements) {
    std::string text;
    for (const Element& a : elements) text += (text.empty() ? "" : ",") + in_gp(a);
    return '[' + text + ']';
}

inline std::string in_gp(const Polynomial& f) {
    return "Polrev(" + in_gp(f.coefficients()) + ')';
}

inline std::string in_gp(const Matrix& a) {
    std::string rows;
    for (std::size_t i = 0; i < a.rows(); ++i) rows += (i == 0 ? "" : ",") + in_gp(a.row(i));
    return "(rows -> matrix(" + std::to_string(a.rows()) + ',' + std::to_string(a.columns()) + ",i,j,rows[i][j]))([" +
           rows + "])";
}

/// Makes `basis` in GP the elements with the labels 1, p, p^2, ... of a level, or of extensions that lie on one.
inline void mirror_basis(const Field& field) {
    if (const std::optional<ExtensionField> extension = field.as<ExtensionField>()) {
        mirror_basis(extension->base());
        gp("f = " + in_gp(extension->modulus()) +
           "; r = polrootsmod(f)[1];"
           "basis = concat(vector(poldegree(f), i, r^(i - 1) * basis))");
        return;
    }
    // Every element of a quadratic subfield is a square.
    gp("nonsquare = q -> my(n = if(q == p, 1, sqrtint(q))); while(label(n)^((q - 1) / 2) == 1, n++); label(n)");
    gp("basis = [one]; while(#basis < " + std::to_string(field.degree()) +
       ", my(f = if(p == 2, x^2 + x + basis[#basis], x^2 - nonsquare(p^#basis)));"
       "  basis = concat(basis, polrootsmod(f * one)[1] * basis))");
}

/// Makes label(n) in GP the element of this field with that label.
inline void mirror_in_pari(const Field& field) {
    gp("p = " + std::to_string(field.characteristic()) + "; one = ffgen([p, " + std::to_string(field.degree()) +
       "], 't)^0");
    gp("label = n -> my(d = Vecrev(digits(n, p))); sum(i = 1, #d, d[i] * basis[i], 0 * one)");
    mirror_basis(field);
}

} // namespace nimbers::test
