#pragma once

#include <nimbers/core/job.hpp>

#include "expression/evaluate/array_evaluator.hpp"
#include "tables/compute/power_products.hpp"
#include "tables/definition.hpp"
#include "tables/numbers.hpp"

#include <optional>
#include <stop_token>
#include <vector>

namespace nimbers::detail {

/// Places in a table, and the entries there.
struct EntryBlock {
    Numbers xs;
    Numbers ys;
    Numbers entries;

    std::size_t bytes() const noexcept { return xs.bytes() + ys.bytes() + entries.bytes(); }
    void clear() noexcept {
        xs.clear();
        ys.clear();
        entries.clear();
    }
};

/// Computes entries whose indices have been checked: pow2 from its structure, other tables on packed arrays where the
/// expression allows, and otherwise one at a time. One thread uses one computer.
class EntryComputer {
public:
    explicit EntryComputer(const TableDefinition& table, const std::stop_token& stop = {});

    std::optional<Integer> at(const Integer& x, const Integer& y);
    bool is_defined(const Integer& x, const Integer& y);
    /// Appends an entry for each place in the block.
    void compute(EntryBlock& block);

private:
    const Numbers& indices(const EntryBlock& block, std::size_t variable) const;
    void set_variable(std::size_t variable, const Integer& index);
    std::optional<Value> evaluate();
    void compute_singly(EntryBlock& block);
    void add_words(EntryBlock& block) const;
    void multiply_powers(EntryBlock& block);

    bool prepare_arrays(const EntryBlock& block);
    void pack(Packed& packed, const Numbers& indices, std::size_t first, std::size_t count) const;
    void compute_arrays(EntryBlock& block);

    const TableDefinition* table_;
    Evaluator evaluator_;
    std::vector<Value> variables_;
    std::optional<Field> array_field_; ///< Dropped once the expression proves to be beyond arrays.
    std::optional<ArrayEvaluator> arrays_;
    std::vector<Packed> inputs_;
    std::optional<PowerProducts> powers_;
};

} // namespace nimbers::detail
