#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/core/job.hpp>

#include "core/cache.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace nimbers::detail {

/// A map between labels that is linear in their digits over GF(p).
class LinearMap {
public:
    LinearMap(const LinearMap&) = delete;
    LinearMap& operator=(const LinearMap&) = delete;
    virtual ~LinearMap() = default;

    /// For a label of at most columns() digits.
    virtual Integer apply(const Integer& label) const = 0;
    /// Only where every image fits in a word.
    virtual Word apply_word(Word label) const { return low_word(apply(Integer{label})); }

    std::size_t rows() const noexcept { return rows_; }
    std::size_t columns() const noexcept { return columns_; }

    /// For an injective map: one that undoes it, and sends labels outside its image anywhere. Made on first use, by
    /// elimination.
    const LinearMap& left_inverse(const Job& job = {}) const {
        return *left_inverse_.get([&] { return make_left_inverse(job); });
    }

    /// For an injective map.
    std::optional<Integer> preimage(const Integer& label) const {
        Integer candidate = left_inverse().apply(label);
        if (rows_ != columns_ && apply(candidate) != label) return std::nullopt;
        return candidate;
    }

protected:
    LinearMap(std::size_t rows, std::size_t columns) noexcept : rows_{rows}, columns_{columns} {}
    virtual std::shared_ptr<const LinearMap> make_left_inverse(const Job& job) const = 0;

private:
    std::size_t rows_;
    std::size_t columns_;
    Lazy<std::shared_ptr<const LinearMap>> left_inverse_;
};

using LinearMapPointer = std::shared_ptr<const LinearMap>;

/// The map that sends p^j to columns[j], a label of at most `rows` digits.
LinearMapPointer make_linear_map(Word p, std::size_t rows, std::span<const Integer> columns);

} // namespace nimbers::detail
