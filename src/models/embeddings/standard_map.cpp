#include "models/embeddings/standard_map.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/models/limits.hpp>

#include "field/access.hpp"
#include "models/embeddings/frame.hpp"
#include "models/memo.hpp"

namespace nimbers::detail {
namespace {

std::size_t largest_tabulated_degree(const Field& field) noexcept {
    return field.characteristic() == 2 ? limits::binary_embedding_degree : limits::odd_embedding_degree;
}

/// The tables that a polynomial field keeps.
class KeptMaps {
public:
    Lazy<LinearMapPointer> onto_level;
    Memo<std::size_t, LinearMapPointer> from_level; ///< By degree.

    /// The map from another polynomial field, which is dropped some time after that field is gone.
    template <class Make>
    LinearMapPointer from_field(const StatePointer& source, Make make) const {
        std::unique_lock lock{mutex_};
        if (const auto entry = from_field_.find(source); entry != from_field_.end()) return entry->second;
        if (from_field_.size() >= next_sweep_) {
            std::erase_if(from_field_, [](const auto& entry) { return entry.first.expired(); });
            next_sweep_ = 2 * from_field_.size();
        }
        lock.unlock();
        LinearMapPointer map = make();
        lock.lock();
        return from_field_.try_emplace(source, std::move(map)).first->second;
    }

private:
    mutable std::mutex mutex_;
    mutable std::map<std::weak_ptr<const FieldState>, LinearMapPointer, std::owner_less<>> from_field_;
    mutable std::size_t next_sweep_ = 0;
};

const KeptMaps& maps_kept_by(const Field& field) {
    return Access::parent(field).state->derived<KeptMaps>([] { return KeptMaps{}; });
}

} // namespace

bool may_tabulate(const Field& field) {
    return field.degree() <= largest_tabulated_degree(field);
}

LinearMapPointer standard_map(const Field& from, const Field& to, const Job& job) {
    if (from.degree() == 1) return span_frame(to, {});
    for (const Field& field : {from, to}) {
        if (may_tabulate(field)) continue;
        throw LimitExceeded{"an embedding to or from a polynomial field of degree " + std::to_string(field.degree()) +
                            " is past the limit: in base " + std::to_string(field.characteristic()) +
                            " the degree is at most " + std::to_string(largest_tabulated_degree(field))};
    }

    const std::optional<PolynomialField> source = from.as<PolynomialField>();
    const std::optional<PolynomialField> target = to.as<PolynomialField>();
    const auto standard_basis = [&] { return span_frame(to, standard_frame(*target, from.degree(), job), job); };
    const auto powers_of = [&](const Integer& root) { return span_frame(to, {{root, from.degree()}}, job); };
    if (!source) return maps_kept_by(to).from_level.get(from.degree(), standard_basis);
    if (!target)
        return maps_kept_by(from).onto_level.get([&] { return powers_of(standard_coordinates(*source, job)); });
    return maps_kept_by(to).from_field(Access::parent(from).state, [&] {
        const Integer coordinates = standard_coordinates(*source, job);
        return powers_of(standard_basis()->apply(coordinates));
    });
}

} // namespace nimbers::detail
