#include <nimbers/models/embedding.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/limits.hpp>

#include "core/digit_radix.hpp"
#include "field/access.hpp"
#include "models/embeddings/frame.hpp"
#include "models/embeddings/standard_map.hpp"

#include <bit>

namespace nimbers {
namespace detail {
namespace {

bool is_level_or_tower(const Field& field) noexcept {
    return Access::parent(field).state->as_level() != nullptr;
}

/// Why there is no embedding, if there is none.
std::optional<std::string> embedding_obstacle(const Field& from, const Field& to) {
    if (from.characteristic() != to.characteristic()) {
        return "their characteristics differ, " + std::to_string(from.characteristic()) + " and " +
               std::to_string(to.characteristic());
    }
    if (from == to) return std::nullopt;
    if (!from.is_finite()) {
        return "a whole tower is infinite\nname one of its levels, or invert the embedding that goes the other way "
               "(--inverse in the program)";
    }
    const std::string degree = std::to_string(from.degree());
    if (to.is_finite() && to.degree() % from.degree() != 0) {
        return "its degree, " + degree + ", does not divide " + std::to_string(to.degree()) +
               (from.degree() % to.degree() == 0 ? "\nthere is one the other way" : "");
    }
    if (!to.is_finite() && !std::has_single_bit(from.degree())) {
        return "its degree, " + degree + ", is not a power of two, as that of every level is";
    }
    return std::nullopt;
}

/// Where the standard table starts or ends for this field: a level of any tower gives way to the level of the
/// standard tower that has the source's degree.
Field table_end(const Field& field, const Field& source) {
    if (!is_level_or_tower(field) && !field.as<PolynomialField>()) {
        throw DomainError{field.name() + " has no standard embeddings: it is neither a level nor a polynomial field"};
    }
    if (!is_level_or_tower(field) || !source.is_finite()) return field;
    return Tower{field.characteristic()}.level(std::countr_zero(source.degree()));
}

/// The standard isomorphism between levels of two towers, which pack their elements alike.
Element in_tower_of(const Field& field, Element a) {
    const StatePointer& member = Access::parent(field).state;
    if (member->as_level() != nullptr && !are_related(*member, state_of(a))) {
        Access::parent(a) = {share_level(member, member->as_level()->tower().level(state_of(a).as_level()->level()))};
    }
    return a;
}

} // namespace

/// The standard embedding after some steps of Frobenius. Every embedding is one of these, and since standard
/// embeddings commute with each other and with Frobenius, a composite only adds the steps.
class EmbeddingState {
public:
    EmbeddingState(const Field& from, const Field& to, std::size_t frobenius_steps, const Job& job)
        : source{from}, target{to}, steps{from.is_finite() ? frobenius_steps % from.degree() : 0},
          start_{table_end(from, from)}, end_{table_end(to, from)},
          standard_{start_ == end_ ? nullptr : standard_map(start_, end_, job)} {}

    static Embedding make(const Field& from, const Field& to, std::size_t steps, const Job& job) {
        return Embedding{std::make_shared<EmbeddingState>(from, to, steps, job)};
    }
    static const EmbeddingState& of(const Embedding& embedding) noexcept { return *embedding.state_; }

    Element image(const Element& a) const {
        const LinearMap* const map = table();
        if (map != nullptr && !turns_elements() && &state_of(a) == Access::parent(source).state.get())
            return look_up(*map, a);
        const Element turned = turns_elements() ? frobenius(source.element(a), steps) : source.element(a);
        return map != nullptr ? look_up(*map, turned) : target.element(in_tower_of(target, turned));
    }

    std::optional<Element> preimage(const Element& image) const {
        common_parent(Access::parent(target), Access::parent(image));
        Element b = in_tower_of(end_, image);
        if (!end_.contains(b)) return std::nullopt;
        b = end_.element(b);
        if (const LinearMap* const map = table()) {
            const std::optional<Integer> label = map->preimage(b.label());
            if (!label) return std::nullopt;
            b = start_.element(*label);
        }
        if (turns_elements()) b = frobenius(b, source.degree() - steps);
        return in_tower_of(source, std::move(b));
    }

    const Field source;
    const Field target;
    const std::size_t steps;

private:
    /// Frobenius is quick in a level. In a polynomial field it is not, so there the steps go into the table.
    bool turns_table() const { return steps != 0 && !is_level_or_tower(source) && may_tabulate(source); }
    bool turns_elements() const { return steps != 0 && !turns_table(); }

    const LinearMap* table() const {
        if (!turns_table()) return standard_.get();
        return turned_
            .get([this] {
                const Integer root = frobenius(source.as<PolynomialField>()->generator(), steps).label();
                return span_frame(end_, {{standard_ ? standard_->apply(root) : root, source.degree()}});
            })
            .get();
    }

    /// The image of an element that is packed for the source. Levels of all towers pack alike, so the standard
    /// tower's arithmetic reads and writes it.
    Element look_up(const LinearMap& map, const Element& a) const {
        const Parent& end = Access::parent(end_);
        Element b = Access::zero(target.is_finite() ? Access::parent(target) : Parent{end.state, true});
        const FieldState& reader = *Access::parent(start_).state;
        const LevelState* const level = state_of(b).as_level();
        const FieldState& writer = level != nullptr ? end.state->as_level()->tower().level(level->level()) : *end.state;
        if (end.state->has_word_labels()) {
            Word label = 0;
            reader.decode_words(&label, Access::data(a), 1);
            label = map.apply_word(label);
            writer.encode_words(Access::data(b), &label, 1);
        } else {
            writer.encode(Access::data(b), map.apply(reader.decode(Access::data(a))));
        }
        return b;
    }

    Field start_;
    Field end_;
    LinearMapPointer standard_; ///< From start_ to end_; null if they are equal.
    Lazy<LinearMapPointer> turned_;
};

} // namespace detail

using detail::EmbeddingState;

Field Embedding::source() const {
    return state_->source;
}

Field Embedding::target() const {
    return state_->target;
}

bool Embedding::is_isomorphism() const {
    return source() == target() || (target().is_finite() && source().degree() == target().degree());
}

Element Embedding::operator()(const Element& a) const {
    return state_->image(a);
}

std::vector<Element> Embedding::operator()(std::span<const Element> elements) const {
    std::vector<Element> images;
    images.reserve(elements.size());
    for (const Element& a : elements) images.push_back(state_->image(a));
    return images;
}

std::optional<Element> Embedding::preimage(const Element& image) const {
    return state_->preimage(image);
}

Matrix Embedding::matrix() const {
    const Field from = source();
    const std::size_t columns = detail::finite_state(from, "a matrix")->degree();
    const PrimeField prime{from.characteristic()};
    const detail::Radix radix{from.characteristic()};
    Matrix entries(prime, target().is_finite() ? target().degree() : columns, columns);
    Integer label = 1;
    for (std::size_t column = 0; column < columns; ++column, label *= from.characteristic()) {
        const std::vector<std::uint32_t> digits = radix.digits(state_->image(from.element(label)).label());
        for (std::size_t row = 0; row < digits.size(); ++row) {
            if (digits[row] != 0) entries.set(row, column, prime.element(digits[row]));
        }
    }
    return entries;
}

bool operator==(const Embedding& f, const Embedding& g) noexcept {
    return f.state_->source == g.state_->source && f.state_->target == g.state_->target &&
           f.state_->steps == g.state_->steps;
}

Embedding embed(const Field& from, const Field& to, const Job& job) {
    if (const std::optional<std::string> obstacle = detail::embedding_obstacle(from, to)) {
        throw DomainError{from.name() + " has no embedding in " + to.name() + ": " + *obstacle};
    }
    return EmbeddingState::make(from, to, 0, job);
}

std::vector<Embedding> embeddings(const Field& from, const Field& to, const Job& job) {
    const std::size_t count = detail::finite_state(from, "a list of embeddings")->degree();
    std::vector<Embedding> all;
    if (detail::embedding_obstacle(from, to)) return all;
    if (count > limits::embedding_count) {
        throw LimitExceeded{"the " + std::to_string(count) + " embeddings of " + from.name() +
                            " are past the limit of 2^20 for a list\nnumber k is embed after frobenius(a, k)"};
    }
    all.reserve(count);
    for (std::size_t steps = 0; steps < count; ++steps) all.push_back(EmbeddingState::make(from, to, steps, job));
    return all;
}

Embedding compose(const Embedding& outer, const Embedding& inner, const Job& job) {
    const Field middle = inner.target();
    const bool related =
        detail::are_related(*detail::Access::parent(middle).state, *detail::Access::parent(outer.source()).state);
    if (!related || detail::embedding_obstacle(middle, outer.source())) {
        throw FieldMismatch{"a map from " + outer.source().name() + " cannot follow one into " + middle.name()};
    }
    const std::size_t steps = EmbeddingState::of(outer).steps + EmbeddingState::of(inner).steps;
    return EmbeddingState::make(inner.source(), outer.target(), steps, job);
}

Embedding inverse(const Embedding& isomorphism, const Job& job) {
    const Field from = isomorphism.source();
    if (!isomorphism.is_isomorphism()) {
        throw DomainError{"an embedding of " + from.name() + " in " + isomorphism.target().name() +
                          " has no inverse, because it is not onto\npreimage undoes it on its image"};
    }
    const std::size_t steps = EmbeddingState::of(isomorphism).steps;
    return EmbeddingState::make(isomorphism.target(), from, steps == 0 ? 0 : from.degree() - steps, job);
}

} // namespace nimbers
