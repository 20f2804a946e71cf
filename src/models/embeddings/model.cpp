#include "models/embeddings/model.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/models/embedding.hpp>

#include "algebra/subfield/generators.hpp"
#include "core/digit_radix.hpp"
#include "field/access.hpp"
#include "models/embeddings/standard_basis.hpp"
#include "models/fields/extension_field.hpp"

namespace nimbers::detail {
namespace {

LinearMapPointer inverse_map(const LinearMapPointer& map, const Job& job) {
    return {map, &map->left_inverse(job)};
}

/// Whether a square map has an inverse.
bool is_bijective(const LinearMap& map, Word p, const Job& job) {
    std::vector<std::vector<std::uint32_t>> images;
    for (Integer label = 1; images.size() < map.columns(); label *= p) {
        images.push_back(Radix{p}.digits(map.apply(label)));
        images.back().resize(map.rows());
    }
    return rank(Matrix{PrimeField{p}, images}, job) == map.columns();
}

Model polynomial_model(const Field& field, const Job& job) {
    const Element generator = FieldGenerators{field}.next();
    const Polynomial modulus = minimal_polynomial(generator, job);
    const LinearMapPointer powers = monomial_basis(field, {{generator.label(), field.degree()}}, job);
    // Only a user's product can fail this, and an extension of that has been through it already.
    if (!field.as<ExtensionField>() &&
        !(std::cmp_equal(modulus.degree(), field.degree()) && is_bijective(*powers, field.characteristic(), job))) {
        throw_no_field(*Access::parent(field).state);
    }
    return {PolynomialField{modulus, job}, inverse_map(powers, job), powers};
}

Model extension_model(const ExtensionField& field, const Job& job) {
    const Field base = field.base();
    const Field target = standard_field(field.characteristic(), field.degree(), job);
    const Embedding of_base = embed(base, target, job);

    // Some isomorphism, by way of a polynomial field. Every other is this one and a power of Frobenius.
    const Model flat = polynomial_model(field, job);
    const Embedding onward = embed(flat.field, target, job);
    const auto some_image = [&](const Element& a) { return onward(flat.field.element(flat.to->apply(a.label()))); };

    const Element base_generator = FieldGenerators{base}.next();
    const Element wanted = of_base(base_generator);
    std::size_t steps = 0;
    for (Element image = some_image(base_generator); image != wanted; image = frobenius(image)) {
        if (++steps == base.degree()) throw_no_field(*Access::parent(base).state);
    }
    Element root = frobenius(some_image(field.generator()), steps);
    const std::size_t length = field.degree() / base.degree();
    Element conjugate = root;
    for (std::size_t i = 1; i < length; ++i) {
        checkpoint(job, "comparing conjugates", i, length);
        conjugate = frobenius(conjugate, base.degree());
        root = std::min(root, conjugate);
    }

    std::vector<Element> images;
    for (Integer label = 1; images.size() < base.degree(); label *= field.characteristic()) {
        images.push_back(of_base(base.element(label)));
    }
    const LinearMapPointer map = monomial_basis(target, {{root.label(), length}}, job, std::move(images));
    return {target, map, inverse_map(map, job)};
}

} // namespace

const Model* model_of(const Field& field, const Job& job) {
    if (field.as<TowerField>() || field.as<PolynomialField>() || as_closure_subfield(field) != nullptr) return nullptr;
    return &Access::parent(field).state->derived<Model>([&] {
        const std::optional<ExtensionField> extension = field.as<ExtensionField>();
        return extension ? extension_model(*extension, job) : polynomial_model(field, job);
    });
}

} // namespace nimbers::detail
