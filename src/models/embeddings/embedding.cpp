#include <nimbers/models/embedding.hpp>

#include <nimbers/core/errors.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/limits.hpp>

#include "core/digit_radix.hpp"
#include "field/arrays.hpp"
#include "field/stride.hpp"
#include "models/embeddings/standard_basis.hpp"
#include "models/embeddings/standard_map.hpp"

#include <array>
#include <bit>

namespace nimbers {
namespace detail {
namespace {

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

bool is_inclusion(const Field& from, const Field& to) noexcept {
    return Access::parent(to).state->extends(*Access::parent(from).state);
}

/// Applies a map between labels to packed elements; with none, they keep their labels.
void map_labels(const LinearMap* map, const FieldState& to, Out out, const FieldState& from, In a, std::size_t count) {
    if (map == nullptr) {
        repack(to, out, from, a, count);
    } else if (from.has_word_labels() && to.has_word_labels()) {
        std::array<Word, 256> labels;
        for_each_piece(count, labels.size(), [&](std::size_t first, std::size_t n) {
            from.decode_words(labels.data(), a + first * from.stride(), n);
            for (std::size_t i = 0; i < n; ++i) labels[i] = map->apply_word(labels[i]);
            to.encode_words(out + first * to.stride(), labels.data(), n);
        });
    } else {
        for (std::size_t i = 0; i < count; ++i) {
            to.encode(out + i * to.stride(), map->apply(from.decode(a + i * from.stride())));
        }
    }
}

} // namespace

/// One end of a standard map between finite fields: a field, and the one that has its place in the tables. They differ
/// for a level of a tower other than the standard one.
class MapEnd {
public:
    /// A whole tower, or a level, gives way to the level of that tower that has this degree.
    /// An inclusion needs no table, and so no other field.
    MapEnd(const Field& field, std::size_t degree, bool for_inclusion)
        : own_{Access::parent(field).state}, standard_{own_} {
        const LevelState* const level = own_->as_level();
        if (level == nullptr) return;
        level_ = static_cast<unsigned>(std::countr_zero(degree));
        own_ = share_level(own_, level->tower().level(level_));
        standard_ = for_inclusion ? own_ : share_level(own_, level->tower().standard().level(level_));
        if (own_ != standard_) other_tower_ = &level->tower();
    }

    const StatePointer& own() const noexcept { return own_; }
    const FieldState& standard() const noexcept { return *standard_; }
    Field standard_field() const { return Access::field({standard_}); }

    /// Elements of own() as those of standard(), in `room` if they must be converted.
    In to_standard(Storage& room, In a, std::size_t count) const {
        if (other_tower_ == nullptr) return a;
        room = Storage{count * standard_->stride()};
        other_tower_->to_standard(level_, room.data(), a, count);
        return room.data();
    }
    /// Writes elements of own(), which write(out) gives as those of standard().
    template <class Write>
    void from_standard(Out out, std::size_t count, Write write) const {
        if (other_tower_ == nullptr) return write(out);
        Storage room{count * standard_->stride()};
        write(room.data());
        other_tower_->from_standard(level_, out, room.data(), count);
    }

private:
    StatePointer own_;
    StatePointer standard_;
    const Levels* other_tower_ = nullptr;
    unsigned level_ = 0;
};

/// The standard embedding after some steps of Frobenius. Every embedding is one of these, and since standard
/// embeddings commute with each other and with Frobenius, a composite only adds the steps.
class EmbeddingState {
public:
    EmbeddingState(const Field& from, const Field& to, std::size_t frobenius_steps, const Job& job)
        : source{from}, target{to}, steps{from.is_finite() ? frobenius_steps % from.degree() : 0},
          start_{from, from.is_finite() ? from.degree() : 1, is_inclusion(from, to)},
          end_{to, start_.own()->degree(), is_inclusion(from, to)},
          standard_{standard_map(start_.standard_field(), end_.standard_field(), job)} {}

    static Embedding make(const Field& from, const Field& to, std::size_t steps, const Job& job) {
        return Embedding{std::make_shared<EmbeddingState>(from, to, steps, job)};
    }
    static const EmbeddingState& of(const Embedding& embedding) noexcept { return *embedding.state_; }

    Element image(const Element& a) const {
        if (!source.is_finite()) return target.element(a);
        if (&state_of(a) != start_.own().get()) return image(source.element(a));
        Element b = Access::zero(image_parent());
        write_images(Access::data(b), Access::data(a), 1);
        return b;
    }

    FieldArray images(const FieldArray& elements) const {
        if (!source.is_finite()) return FieldArray(target, elements);
        if (packed_of(elements).state() != start_.own()) return images(FieldArray(source, elements));
        const Parent parent = image_parent();
        Packed packed = zeros(parent.state, elements.size());
        write_images(packed.at(0), packed_of(elements).at(0), elements.size());
        return Access::array(parent, std::move(packed));
    }

    std::optional<Element> preimage(const Element& image) const {
        check_mix(Access::parent(target), Access::parent(image));
        if (!source.is_finite()) return source.element(image);
        Storage own{end_.own()->stride()};
        if (!repack(*end_.own(), own.data(), state_of(image), Access::data(image))) return std::nullopt;
        Storage room;
        const In b = end_.to_standard(room, own.data(), 1);

        Element a = Access::zero(Access::parent(source));
        bool exists = true;
        start_.from_standard(Access::data(a), 1, [&](Out out) {
            if (const LinearMap* const map = table()) {
                const std::optional<Integer> label = map->preimage(end_.standard().decode(b));
                exists = label.has_value();
                if (exists) start_.standard().encode(out, *label);
            } else {
                exists = repack(start_.standard(), out, end_.standard(), b);
            }
        });
        if (!exists) return std::nullopt;
        return turns_elements() ? frobenius(a, source.degree() - steps) : a;
    }

    const Field source;
    const Field target;
    const std::size_t steps;

private:
    /// Frobenius is quick in a level. In a polynomial field it is not, so there the steps go into the table.
    bool turns_table() const {
        return steps != 0 && source.as<PolynomialField>() &&
               may_tabulate(source.characteristic(), end_.standard().degree());
    }
    bool turns_elements() const { return steps != 0 && !turns_table(); }

    const LinearMap* table() const {
        if (!turns_table()) return standard_.get();
        return turned_
            .get([this] {
                const Integer root = frobenius(source.as<PolynomialField>()->generator(), steps).label();
                return monomial_basis(end_.standard_field(),
                                      {{standard_ ? standard_->apply(root) : root, source.degree()}});
            })
            .get();
    }

    Parent image_parent() const { return target.is_finite() ? Access::parent(target) : Parent{end_.own(), true}; }

    /// From elements packed for the source, to those packed for image_parent().
    void write_images(Out out, In a, std::size_t count) const {
        Storage turned{turns_elements() ? count * start_.own()->stride() : 0};
        if (turns_elements()) start_.own()->frobenius(turned.data(), a, steps, count);
        Storage room;
        const In standard = start_.to_standard(room, turns_elements() ? turned.data() : a, count);

        const FieldState& last = target.is_finite() ? *Access::parent(target).state : *end_.own();
        const bool goes_higher = &last != end_.own().get();
        Storage lower{goes_higher ? count * end_.own()->stride() : 0};
        end_.from_standard(goes_higher ? lower.data() : out, count, [&](Out images) {
            map_labels(table(), end_.standard(), images, start_.standard(), standard, count);
        });
        if (goes_higher) last.include(out, *end_.own(), lower.data(), count);
    }

    MapEnd start_;
    MapEnd end_;
    LinearMapPointer standard_; ///< Null if it keeps every label.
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

FieldArray Embedding::operator()(const FieldArray& elements) const {
    return state_->images(elements);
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
    const bool mix = detail::do_mix(detail::Access::parent(middle), detail::Access::parent(outer.source()));
    if (!mix || detail::embedding_obstacle(middle, outer.source())) {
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
