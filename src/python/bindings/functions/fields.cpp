// Fields of each kind, and the maps between them.

#include "python/bindings/functions/binder.hpp"

namespace nimbers::python {
namespace {

template <class Kind>
Kind as_kind(const Field& field) {
    return field.as<Kind>().value();
}

void bind_any_field(Binder& m) {
    m.slow("parse_field", [](const std::string& name) { return parse_field(name); });
    m.quick("name", [](const Field& field) { return field.name(); });
    m.quick("characteristic", [](const Field& field) { return field.characteristic(); });
    m.quick("is_finite", [](const Field& field) { return field.is_finite(); });
    m.quick("field_degree", [](const Field& field) { return field.degree(); });
    m.quick("size", [](const Field& field) { return field.size(); });
    m.quick("equal", [](const Field& a, const Field& b) { return a == b; });
    m.quick("contains", [](const Field& field, const Element& a) {
        return a.field() == Tower{2} ? field.contains(Nimber{a.label()}) : field.contains(a);
    });
    m.quick("from_integer", [](const Field& field, const Integer& count) { return field.from_integer(count); });
    m.slow("primitive_element", [](const Field& field, const Job& job) { return primitive_element(field, job); });
}

void bind_towers(Binder& m) {
    m.slow("prime_field", [](const Integer& p) -> Field { return PrimeField{p}; });
    m.slow("nim_field", [](const Integer& level) -> Field { return NimField{level}; });
    m.slow("digit_field", [](const Integer& p, const Integer& level) -> Field { return DigitField{p, level}; });
    m.slow("fan_paar_field", [](const Integer& level) -> Field { return FanPaarField{level}; });
    m.slow("tower", [](const Integer& p) -> Field { return Tower{p}; });

    m.quick("level", [](const Field& field) { return as_kind<TowerField>(field).level(); });
    m.slow("subfield", [](const Field& field) -> Field { return as_kind<TowerField>(field).subfield(); });
    m.slow("step", [](const Field& field) { return as_kind<TowerField>(field).step(); });
    m.slow("split", [](const Field& field, const Element& a) { return as_kind<TowerField>(field).split(a); });
    m.slow("join", [](const Field& field, const Element& low, const Element& high) {
        return as_kind<TowerField>(field).join(low, high);
    });
    m.slow("conjugate", [](const Field& field, const Element& a) { return as_kind<TowerField>(field).conjugate(a); });

    m.slow("tower_level",
           [](const Field& tower, const Integer& level) -> Field { return as_kind<Tower>(tower).level(level); });
    m.slow("smallest_level",
           [](const Field& tower, const Element& a) -> Field { return as_kind<Tower>(tower).smallest_level(a); });
    m.quick("top_level", [](const Field& tower) { return as_kind<Tower>(tower).top_level(); });
}

void bind_models(Binder& m) {
    m.slow("extension_field", [](const Polynomial& f, const Job& job) -> Field { return ExtensionField{f, job}; });
    m.slow("polynomial_field", [](const Polynomial& f, const Job& job) -> Field { return PolynomialField{f, job}; });
    m.slow("conway_field",
           [](const Integer& p, const Integer& degree) -> Field { return PolynomialField::conway(p, degree); });
    m.slow("custom_field", [](const Integer& p, const Integer& degree, const Callback& product) -> Field {
        return CustomField{p, degree,
                           [product](const Integer& a, const Integer& b) { return product.call<Integer>(a, b); }};
    });
    m.quick("base", [](const Field& field) { return as_kind<ExtensionField>(field).base(); });
    m.slow("modulus", [](const Field& field) { return as_kind<ExtensionField>(field).modulus(); });
    m.slow("generator", [](const Field& field) { return as_kind<ExtensionField>(field).generator(); });
}

void bind_embeddings(Binder& m) {
    m.slow("embed", [](const Field& from, const Field& to, const Job& job) { return embed(from, to, job); });
    m.slow("embeddings", [](const Field& from, const Field& to, const Job& job) { return embeddings(from, to, job); });
    m.quick("source", [](const Embedding& f) { return f.source(); });
    m.quick("target", [](const Embedding& f) { return f.target(); });
    m.quick("is_isomorphism", [](const Embedding& f) { return f.is_isomorphism(); });
    m.quick("equal", [](const Embedding& f, const Embedding& g) { return f == g; });
    m.slow("apply", [](const Embedding& f, const Element& a) { return f(a); });
    m.slow("apply", [](const Embedding& f, const FieldArray& a) { return f(a); });
    m.slow("apply_each", [](const Embedding& f, const std::vector<Element>& elements) { return f(elements); });
    m.slow("preimage", [](const Embedding& f, const Element& image) { return f.preimage(image); });
    m.slow("embedding_matrix", [](const Embedding& f) { return f.matrix(); });
    m.slow("compose", [](const Embedding& f, const Embedding& g, const Job& job) { return compose(f, g, job); });
    m.slow("inverse", [](const Embedding& f, const Job& job) { return inverse(f, job); });
}

} // namespace

std::string_view class_of_field(const Field& field) {
    if (!field.is_finite()) return "Tower";
    if (field.as<PrimeField>()) return "PrimeField";
    if (field.as<NimField>()) return "NimField";
    if (field.as<DigitField>()) return "DigitField";
    if (field.as<FanPaarField>()) return "FanPaarField";
    if (field.as<OrdinalField>()) return "OrdinalField";
    if (field.as<PolynomialField>()) return "PolynomialField";
    if (field.as<ExtensionField>()) return "ExtensionField";
    if (field.as<CustomField>()) return "CustomField";
    return "Field";
}

void bind_fields(Binder& m) {
    bind_any_field(m);
    bind_towers(m);
    bind_models(m);
    bind_embeddings(m);
}

} // namespace nimbers::python
