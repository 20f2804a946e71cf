#include "models/embeddings/standard_map.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/limits.hpp>

#include "field/access.hpp"
#include "models/embeddings/model.hpp"
#include "models/embeddings/standard_basis.hpp"

namespace nimbers::detail {
namespace {

std::size_t largest_tabulated_degree(Word p) noexcept {
    return p == 2 ? limits::binary_embedding_degree : limits::odd_embedding_degree;
}

/// The tables that one field keeps, by the ids of their ends. A table weighs its digits, but no less than `lightest`,
/// so that a loop over many small fields leaves at most 256 behind.
struct KeptTables : Cache<std::pair<std::uint64_t, std::uint64_t>, LinearMap> {
    static constexpr std::size_t lightest = std::size_t{1} << 22;
    KeptTables() noexcept : Cache{256 * lightest} {}
};

/// The table of a linear map between two fields, given as a function on labels.
LinearMapPointer tabulate_map(const Field& from, const Field& to, const std::function<Integer(const Integer&)>& image,
                              const Job& job) {
    std::vector<Integer> images;
    for (Integer label = 1; images.size() < from.degree(); label *= from.characteristic()) {
        checkpoint(job, "composing maps", images.size(), from.degree());
        images.push_back(image(label));
    }
    return make_linear_map(to.characteristic(), to.degree(), images);
}

LinearMapPointer through_models(const Field& from, const Field& to, const Job& job) {
    const Model* const source = model_of(from, job);
    const Model* const target = model_of(to, job);
    const LinearMapPointer between =
        standard_map(source != nullptr ? source->field : from, target != nullptr ? target->field : to, job);
    const auto compose = [&](const Integer& label) {
        Integer image = source != nullptr ? source->to->apply(label) : label;
        if (between) image = between->apply(image);
        return target != nullptr ? target->from->apply(image) : image;
    };
    return tabulate_map(from, to, compose, job);
}

LinearMapPointer make_standard_map(const Field& from, const Field& to, const Job& job) {
    if (model_of(from, job) != nullptr || model_of(to, job) != nullptr) return through_models(from, to, job);
    const auto basis_in = [&](const Field& field) {
        return monomial_basis(field, standard_generators(field, from.degree(), job), job);
    };
    if (from.as<TowerField>()) return basis_in(to);
    if (const std::optional<PolynomialField> source = from.as<PolynomialField>()) {
        const Integer x = standard_coordinates(*source, job);
        return monomial_basis(to, {{to.as<TowerField>() ? x : basis_in(to)->apply(x), from.degree()}}, job);
    }
    if (const ClosureSubfield* const larger = as_closure_subfield(to)) {
        const auto include = [&](const Integer& a) { return larger->include_label(*as_closure_subfield(from), a); };
        return tabulate_map(from, to, include, job);
    }
    const LinearMapPointer there = basis_in(to), here = basis_in(from);
    return tabulate_map(
        from, to, [&](const Integer& a) { return there->apply(here->left_inverse(job).apply(a)); }, job);
}

} // namespace

bool may_tabulate(Word p, std::size_t degree) noexcept {
    return degree <= largest_tabulated_degree(p);
}

void check_tabulated_degree(Word p, std::size_t degree) {
    if (may_tabulate(p, degree)) return;
    throw LimitExceeded{"an embedding to or from a field of degree " + std::to_string(degree) +
                        " is past the limit: unless both are levels of towers, in base " + std::to_string(p) +
                        " the degree is at most " + std::to_string(largest_tabulated_degree(p))};
}

LinearMapPointer standard_map(const Field& from, const Field& to, const Job& job) {
    const FieldState& source = *Access::parent(from).state;
    const FieldState& target = *Access::parent(to).state;
    if (source.degree() == 1 || target.extends(source)) return nullptr;
    for (const FieldState* field : {&source, &target}) check_tabulated_degree(field->characteristic(), field->degree());
    // A level may last for ever, so the other field keeps the table.
    const KeptTables& tables = (to.as<TowerField>() ? source : target).derived<KeptTables>([] { return KeptTables{}; });
    return tables.get(
        {source.id(), target.id()}, [&] { return make_standard_map(from, to, job); },
        std::max(source.degree() * target.degree(), KeptTables::lightest));
}

} // namespace nimbers::detail
