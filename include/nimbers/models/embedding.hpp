#pragma once

#include <nimbers/algebra/matrix.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/field.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace nimbers {

namespace detail {
class EmbeddingState;
}

/// A map from one field into another that keeps sums, products and 1. `embed` and `embeddings` make them.
/// Cheap to copy, and safe to share between threads.
class Embedding {
public:
    // With no move operations, an embedding is never empty.
    Embedding(const Embedding&) = default;
    Embedding& operator=(const Embedding&) = default;
    ~Embedding() = default;

    [[nodiscard]] Field source() const;
    [[nodiscard]] Field target() const;
    /// Whether every element of the target is an image.
    [[nodiscard]] bool is_isomorphism() const;

    /// The image, as an element of target(). Throws as source().element(a) does.
    [[nodiscard]] Element operator()(const Element& a) const;
    [[nodiscard]] std::vector<Element> operator()(std::span<const Element> elements) const;
    [[nodiscard]] FieldArray operator()(const FieldArray& elements) const;

    /// The element of source() with this image, or nothing if there is none.
    /// Throws FieldMismatch if the field of `image` does not mix with target().
    [[nodiscard]] std::optional<Element> preimage(const Element& image) const;

    /// The map as a matrix over the prime field: column j holds the digits of the image of the label p^j, lowest
    /// first. For a whole tower as the target it is square. Throws DomainError for a whole tower as the source.
    [[nodiscard]] Matrix matrix() const;

    /// The same source, target and images.
    friend bool operator==(const Embedding& f, const Embedding& g) noexcept;

private:
    friend class detail::EmbeddingState;
    explicit Embedding(std::shared_ptr<const detail::EmbeddingState> state) noexcept : state_{std::move(state)} {}

    std::shared_ptr<const detail::EmbeddingState> state_;
};

/// The standard embedding, the same on every run and machine. Every triangle of standard embeddings commutes.
/// `to` may be a whole tower. Where `to` is built on `from`, it is the inclusion.
/// Throws DomainError, saying why, if there is no embedding, and LimitExceeded past the limits in models/limits.hpp.
Embedding embed(const Field& from, const Field& to, const Job& job = {});

/// Every embedding: number k sends a to embed(from, to)(frobenius(a, k)). There are from.degree() of them, or none.
/// Throws DomainError if `from` is a whole tower, and LimitExceeded as embed does or past limits::embedding_count.
std::vector<Embedding> embeddings(const Field& from, const Field& to, const Job& job = {});

/// The map that sends a to outer(inner(a)). Throws FieldMismatch unless the target of `inner` is the source of
/// `outer`, or a field that this is built on.
Embedding compose(const Embedding& outer, const Embedding& inner, const Job& job = {});

/// The inverse of an isomorphism. Throws DomainError for any other embedding.
Embedding inverse(const Embedding& isomorphism, const Job& job = {});

} // namespace nimbers
