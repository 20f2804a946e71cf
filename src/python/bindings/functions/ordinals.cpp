// Ordinals, and the transfinite nimbers that they label.

#include "python/bindings/functions/operations.hpp"

#include <sstream>

namespace nimbers::python {

template <>
py::object to_python(const Ordinal::Term& value) {
    return to_python(std::pair{value.exponent, value.coefficient});
}

template <>
py::object to_python(const AlphaCertificate& value) {
    return record("AlphaCertificate", {{"p", value.p},
                                       {"f", value.f},
                                       {"excess", value.excess},
                                       {"alpha", value.alpha},
                                       {"degree", value.degree},
                                       {"witness", value.witness}});
}

namespace {

/// For a Nimber, or an element of one of its levels or of an OrdinalField.
TransfiniteNimber as_transfinite(const Element& a) {
    if (const auto field = a.field().as<OrdinalField>()) return field->ordinal(a);
    return TransfiniteNimber{Tower{2}.element(a).label()};
}

/// What a TransfiniteNimber and an Ordinal both have.
template <class T>
void bind_ordered(Binder& m) {
    m.slow("add", [](const T& a, const T& b) { return a + b; });
    m.slow("multiply", [](const T& a, const T& b) { return a * b; });
    m.slow("equal", [](const T& a, const T& b) { return a == b; });
    m.slow("less", [](const T& a, const T& b) { return a < b; });
    m.slow("hash", [](const T& a) { return std::hash<T>{}(a); });
    m.slow("is_finite", [](const T& a) { return a.is_finite(); });
    m.quick("is_zero", [](const T& a) { return a.is_zero(); });
    m.slow("to_string", [](const T& a) { return (std::ostringstream{} << a).str(); });
}

} // namespace

void bind_ordinals(Binder& m) {
    bind_ordered<Ordinal>(m);
    m.quick("ordinal", [](const Integer& n) { return Ordinal{n}; });
    m.slow("parse_ordinal", [](const std::string& text) { return Ordinal::parse(text); });
    m.slow("ordinal_power", [](const Ordinal& base, const Ordinal& exponent) { return pow(base, exponent); });
    m.quick("terms", [](const Ordinal& a) { return a.terms(); });
    m.quick("label", [](const Ordinal& a) { return a.value(); });

    using T = const TransfiniteNimber&;
    bind_ordered<TransfiniteNimber>(m);
    bind_powers<TransfiniteNimber>(m);
    bind_element_algebra<TransfiniteNimber>(m);
    m.slow("transfinite", [](const Ordinal& label) { return TransfiniteNimber{label}; });
    m.slow("transfinite", [](const Element& a) { return as_transfinite(a); });
    m.slow("label", [](T a) { return a.label(); });
    m.slow("subtract", [](T a, T b) { return a - b; });
    m.slow("quotient", [](T a, T b) { return a / b; });
    m.quick("negative", [](T a) { return -a; });
    m.slow("sqrt", [](T a, const Job&) { return sqrt(a); });
    m.slow("try_sqrt", [](T a, const Job&) { return try_sqrt(a); });
    m.slow("log", [](T x, const Element& base, const Job& job) { return log(x, as_transfinite(base), job); });
    m.slow("log", [](const Element& x, T base, const Job& job) { return log(as_transfinite(x), base, job); });
    m.slow("transfinite_mex", [](const std::vector<TransfiniteNimber>& values) { return mex(values); });
    m.slow("apply", [](const Polynomial& f, T point) { return f(point); });
    m.slow("transfinite_roots", [](const Polynomial& f, const Job& job) { return transfinite_roots(f, job); });
    m.slow("evaluate_transfinite", [](const Expression& e, const std::map<std::string, TransfiniteNimber>& values,
                                      const Job& job) { return e.evaluate_transfinite(values, job); });

    m.slow("kappa", [](const Integer& h, const Job& job) { return kappa(h, job); });
    m.slow("alpha", [](const Integer& p, const Job& job) { return alpha(p, job); });
    m.slow("alpha_certificate", [](const Integer& p, const Job& job) { return alpha_certificate(p, job); });

    m.slow("ordinal_field", [](const Integer& degree, const Job& job) -> Field { return OrdinalField{degree, job}; });
    m.slow("contains", [](const Field& field, T a) {
        if (const auto finite = field.as<OrdinalField>()) return finite->contains(a);
        return a.is_finite() && field.contains(Nimber{a.label().value()});
    });
}

} // namespace nimbers::python
