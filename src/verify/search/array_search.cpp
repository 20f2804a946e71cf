#include "verify/search/array_search.hpp"

#include "field/access.hpp"
#include "field/stride.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace nimbers::detail {
namespace {

constexpr std::uint64_t longest_pattern = std::uint64_t{1} << 17;

/// Sets out[i] to 1 where a[i] and b[i] are not as `equal` says, and elsewhere to 0.
void mark_exceptions(const FieldState& field, std::uint8_t* out, FieldState::In a, FieldState::In b, std::size_t count,
                     bool equal) {
    with_constant_stride(field.stride(), [=](auto stride) {
        for (std::size_t i = 0; i < count; ++i)
            out[i] = (std::memcmp(a + i * stride, b + i * stride, stride) == 0) != equal ? 1 : 0;
    });
}

} // namespace

std::optional<std::vector<ArraySearch::CompiledClaim>> ArraySearch::compile_claims(const Question& question) {
    if (question.function || question.variables.empty()) return std::nullopt;
    std::vector<CompiledClaim> claims;
    const auto add = [&](const Claim& claim) {
        auto left = ArrayEvaluator::compile(claim.left, question.field);
        auto right = ArrayEvaluator::compile(claim.right, question.field);
        if (!left || !right) return false;
        claims.push_back({std::move(*left), std::move(*right), claim.relation == Relation::equal});
        return true;
    };
    const Claims& all = question.folded;
    if (!std::all_of(all.assumptions.begin(), all.assumptions.end(), add) || !add(all.identity)) return std::nullopt;
    return claims;
}

std::optional<ArraySearch> ArraySearch::compile(const Question& question, OperandOrder operands) {
    auto claims = compile_claims(question);
    if (!claims) return std::nullopt;
    return ArraySearch{question, std::move(*claims), operands};
}

ArraySearch::ArraySearch(const Question& question, std::vector<CompiledClaim> claims, OperandOrder operands)
    : state_{Access::parent(question.field).state}, size_{low_word(state_->size())}, period_{size_},
      operands_{operands}, claims_{std::move(claims)}, inputs_(question.variables.size()) {
    std::size_t patterned = size_ <= longest_pattern ? 1 : 0;
    for (; patterned != 0 && patterned < inputs_.size() && period_ * size_ <= longest_pattern; ++patterned) {
        period_ *= size_;
    }
    std::vector<Packed> patterns;
    for (Word run = 1; patterns.size() < patterned; run *= size_) {
        std::vector<Word> labels(period_);
        for (std::size_t i = 0; i < period_; ++i) labels[i] = i / run % size_;
        state_->encode_words(patterns.emplace_back(state_, period_).at(0), labels.data(), period_);
    }
    patterns_ = std::make_shared<const std::vector<Packed>>(std::move(patterns));
    values_.assign(inputs_.size() - patterned, Packed{state_, ArrayEvaluator::block_size(*state_)});
}

Tally ArraySearch::run(std::uint64_t begin, std::uint64_t end) {
    const std::size_t block = ArrayEvaluator::block_size(*state_);
    Tally tally;
    for (std::uint64_t first = begin; first < end;) {
        const auto count = std::min<std::uint64_t>({block, end - first, period_ - first % period_});
        load_block(first, count);
        if (const auto offset = judge_block(count)) return {first + *offset};
        const auto left_out = std::accumulate(left_out_.begin(), left_out_.end(), std::uint32_t{0});
        tally.left_out += left_out;
        tally.held += count - left_out;
        first += count;
    }
    return tally;
}

void ArraySearch::load_block(std::uint64_t first, std::size_t count) {
    const std::size_t offset = first % period_;
    std::size_t variable = inputs_.size();
    for (const Packed& pattern : *patterns_) inputs_[--variable] = {pattern.at(offset), false};
    if (patterns_->empty()) {
        labels_.resize(count);
        std::iota(labels_.begin(), labels_.end(), offset);
        state_->encode_words(values_[--variable].at(0), labels_.data(), count);
        inputs_[variable] = {values_[variable].at(0), false};
    }
    const bool uniform = operands_ == OperandOrder::fastest;
    for (Word rest = first / period_; variable-- > 0; rest /= size_) {
        const Word label = rest % size_;
        const FieldState::Out value = values_[variable].at(0);
        state_->encode_words(value, &label, 1);
        if (!uniform) state_->fill(value, value, count);
        inputs_[variable] = {value, uniform};
    }
}

void ArraySearch::leave_out(const std::uint8_t* mask, std::size_t count) {
    if (mask == nullptr) return;
    if (left_out_.empty()) return left_out_.assign(mask, mask + count);
    std::transform(mask, mask + count, left_out_.begin(), left_out_.begin(), std::bit_or<std::uint8_t>{});
}

std::optional<std::size_t> ArraySearch::judge_block(std::size_t count) {
    left_out_.clear();
    for (CompiledClaim& claim : claims_) {
        const ArrayEvaluator::Output left = claim.left.run(inputs_, count);
        const ArrayEvaluator::Output right = claim.right.run(inputs_, count);
        leave_out(left.undefined, count);
        leave_out(right.undefined, count);
        const bool is_identity = &claim == &claims_.back();
        if (is_identity && claim.equal && state_->equal(left.values, right.values, count)) return std::nullopt;
        comparison_.resize(count);
        mark_exceptions(*state_, comparison_.data(), left.values, right.values, count, claim.equal);
        if (!is_identity) leave_out(comparison_.data(), count);
    }
    left_out_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (comparison_[i] > left_out_[i]) return i;
    }
    return std::nullopt;
}

} // namespace nimbers::detail
