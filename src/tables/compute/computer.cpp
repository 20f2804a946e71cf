#include "tables/compute/computer.hpp"

#include "core/digit_radix.hpp"
#include "field/access.hpp"

#include <numeric>

namespace nimbers::detail {
namespace {

bool repeats_previous(const Numbers& indices, std::size_t i) {
    return i > 0 && indices.is_word(i) && indices.is_word(i - 1) && indices.words()[i] == indices.words()[i - 1];
}

bool follows_previous(const Numbers& indices, std::size_t i) {
    if (!indices.is_word(i) || !indices.is_word(i - 1)) return *indices[i] == *indices[i - 1] + 1;
    return indices.words()[i] != 0 && indices.words()[i] - 1 == indices.words()[i - 1];
}

Integer last_of(const Numbers& indices) {
    if (indices.has_long_numbers()) return indices.extremes()->second;
    const auto greater = [](Word a, Word b) { return std::max(a, b); };
    return std::reduce(indices.words(), indices.words() + indices.size(), Word{0}, greater);
}

} // namespace

EntryComputer::EntryComputer(const TableDefinition& table, const std::stop_token& stop)
    : table_{&table}, evaluator_{table.arithmetic(), Job{.stop = stop}},
      variables_(table.syntax().variables.size(), Integer{}), array_field_{table.field()} {
    if (table.is_nim_power_table()) powers_.emplace();
}

std::optional<Integer> EntryComputer::at(const Integer& x, const Integer& y) {
    if (powers_) return from_limbs((*powers_)(low_word(x), low_word(y)));
    for (std::size_t v = 0; v < variables_.size(); ++v) set_variable(v, table_->axis_of(v) == Axis::row ? x : y);
    const auto value = evaluate();
    return value ? std::optional{label_of(*value)} : std::nullopt;
}

bool EntryComputer::is_defined(const Integer& x, const Integer& y) {
    return table_->kind() != "expression" || at(x, y).has_value();
}

void EntryComputer::compute(EntryBlock& block) {
    if (block.xs.size() == 0) return;
    if (powers_) return multiply_powers(block);
    if (prepare_arrays(block)) return compute_arrays(block);
    if (table_->kind() == "add" && std::holds_alternative<DigitGroup>(table_->arithmetic()) &&
        !block.xs.has_long_numbers() && !block.ys.has_long_numbers())
        return add_words(block);
    compute_singly(block);
}

const Numbers& EntryComputer::indices(const EntryBlock& block, std::size_t variable) const {
    return table_->axis_of(variable) == Axis::row ? block.xs : block.ys;
}

void EntryComputer::set_variable(std::size_t variable, const Integer& index) {
    if (!table_->holds_labels(table_->axis_of(variable))) {
        std::get<Integer>(variables_[variable]) = index;
    } else {
        variables_[variable] = evaluator_.from_label(table_->header(index));
    }
}

std::optional<Value> EntryComputer::evaluate() {
    std::optional<Value> value;
    try {
        value = evaluator_.evaluate(table_->syntax(), variables_);
    } catch (const DomainError&) {
        return std::nullopt;
    }
    if (const auto* integer = std::get_if<Integer>(&*value); integer != nullptr && integer->sign() < 0) {
        throw DomainError{
            "an entry is " + abbreviate(*integer) +
            ", and a table holds only natural numbers\nadd a constant to the expression, or tabulate the count itself"};
    }
    return value;
}

void EntryComputer::compute_singly(EntryBlock& block) {
    std::vector<const Numbers*> lists(variables_.size());
    for (std::size_t v = 0; v < lists.size(); ++v) lists[v] = &indices(block, v);
    const bool powers = table_->kind() == "pow";
    std::optional<Value> value;
    Integer index;
    for (std::size_t i = 0; i < block.xs.size(); ++i) {
        for (std::size_t v = 0; v < lists.size(); ++v) {
            if (repeats_previous(*lists[v], i)) continue;
            set_variable(v, lists[v]->is_word(i) ? (index = lists[v]->words()[i]) : lists[v]->long_number(i));
        }
        if (powers && repeats_previous(block.xs, i) && follows_previous(block.ys, i)) {
            std::get<Element>(*value) *= std::get<Element>(variables_.front());
        } else {
            value = evaluate();
        }
        const Element* const element = value ? std::get_if<Element>(&*value) : nullptr;
        if (!value) {
            block.entries.append_missing();
        } else if (const auto word = element != nullptr ? word_label(*element) : std::nullopt) {
            block.entries.append(*word);
        } else {
            block.entries.append(label_of(*value));
        }
    }
}

/// For a base that has no field.
void EntryComputer::add_words(EntryBlock& block) const {
    const Radix radix{table_->base()};
    for (std::size_t i = 0; i < block.xs.size(); ++i) {
        const DoubleWord sum = radix.add_multiple(block.xs.words()[i], 1, block.ys.words()[i]);
        sum >> 64 == 0 ? block.entries.append(static_cast<Word>(sum)) : block.entries.append(to_integer(sum));
    }
}

void EntryComputer::multiply_powers(EntryBlock& block) {
    for (std::size_t i = 0; i < block.xs.size(); ++i) {
        const std::span<const Word> product = (*powers_)(block.xs.words()[i], block.ys.words()[i]);
        product.size() == 1 ? block.entries.append(product.front()) : block.entries.append(from_limbs(product));
    }
}

bool EntryComputer::prepare_arrays(const EntryBlock& block) {
    if (!array_field_) return false;
    Integer last = 0;
    for (std::size_t v = 0; v < variables_.size(); ++v) last = std::max(last, last_of(indices(block, v)));
    const Integer largest = table_->header(last);
    if (arrays_ && largest < arrays_->state()->size()) return true;

    arrays_ = ArrayEvaluator::compile(table_->syntax(), *array_field_, largest);
    if (!arrays_) {
        array_field_.reset();
        return false;
    }
    inputs_.assign(variables_.size(), Packed{arrays_->state(), arrays_->block_size()});
    return true;
}

void EntryComputer::pack(Packed& packed, const Numbers& indices, std::size_t first, std::size_t count) const {
    const FieldState& field = *packed.state();
    if (!indices.has_long_numbers() && !table_->has_power_headers()) {
        return field.encode_words(packed.at(0), indices.words() + first, count);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0 && repeats_previous(indices, first + i)) {
            field.copy(packed.at(i), packed.at(i - 1));
        } else {
            field.encode(packed.at(i), table_->header(*indices[first + i]));
        }
    }
}

void EntryComputer::compute_arrays(EntryBlock& block) {
    const FieldState& field = *arrays_->state();
    std::vector<ArrayEvaluator::Input> inputs(inputs_.size());
    for (std::size_t first = 0; first < block.xs.size(); first += arrays_->block_size()) {
        const std::size_t count = std::min(arrays_->block_size(), block.xs.size() - first);
        for (std::size_t v = 0; v < inputs.size(); ++v) {
            pack(inputs_[v], indices(block, v), first, count);
            inputs[v].values = inputs_[v].at(0);
        }
        const auto [values, undefined] = arrays_->run(inputs, count);
        if (field.has_word_labels()) {
            field.decode_words(block.entries.append_words(count).data(), values, count);
            for (std::size_t i = 0; undefined != nullptr && i < count; ++i) {
                if (undefined[i] != 0) block.entries.make_missing(first + i);
            }
            continue;
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (undefined != nullptr && undefined[i] != 0) {
                block.entries.append_missing();
            } else {
                block.entries.append(field.decode(values + i * field.stride()));
            }
        }
    }
}

} // namespace nimbers::detail
