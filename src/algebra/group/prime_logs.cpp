#include "algebra/group/prime_logs.hpp"

#include "algebra/arrays.hpp"
#include "algebra/work.hpp"
#include "core/serial_number.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace nimbers::detail {
namespace {

/// The most work, in 64-bit products, that goes into one table.
constexpr Word log_table_work = Word{1} << 30;

/// Elements are made and hashed this many at a time, so that their cache misses overlap.
constexpr std::size_t log_batch = 64;

Word hash_packed(In a, std::size_t stride) noexcept {
    constexpr Word odd = 0x9E3779B97F4A7C15;
    Word hash = 0;
    if (stride < sizeof(Word)) {
        for (std::size_t at = 0; at < stride; ++at) hash = hash << 8 | static_cast<Word>(a[at]);
        hash *= odd;
    }
    for (std::size_t at = 0; at + sizeof(Word) <= stride; at += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, a + at, sizeof word);
        hash = ((hash ^ hash >> 32) + word) * odd;
    }
    return (hash ^ hash >> 32) * odd;
}

/// 1, a, a^2, ...: `count` packed elements.
Storage successive_powers(const Element& a, std::size_t count) {
    const FieldState& field = state_of(a);
    Storage powers{count * field.stride()};
    field.set_one(powers.data());
    Element factor = a;
    for (std::size_t done = 1; done < count; done *= 2, factor = square(factor)) {
        field.scale(powers.data() + done * field.stride(), Access::data(factor), powers.data(),
                    std::min(done, count - done));
    }
    return powers;
}

} // namespace

/// The first powers of a generator, hashed. A slot holds an exponent and eight bits of the hash; a match is confirmed
/// by making that power again from two short lists. It holds no handle, so it may outlive its field.
class LogTable {
public:
    static constexpr Word most_entries = (Word{1} << 24) - 1;

    static std::size_t bytes_for(const FieldState& field, Word entries) noexcept {
        return (2 * entries + 1) * sizeof(Slot) +
               (std::min(entries, low_count) + entries / low_count + log_batch + 2) * field.stride();
    }

    LogTable(const Element& generator, Word entries, const Job& job)
        : entries_{entries}, slots_(2 * entries + 1), low_{successive_powers(generator, std::min(entries, low_count))},
          high_{successive_powers(pow(generator, low_count), (entries - 1) / low_count + 1)},
          giants_{successive_powers(inverse(pow(generator, entries)), log_batch + 1)} {
        const FieldState& field = state_of(generator);
        const std::size_t stride = field.stride();
        WorkMeter meter{job, "a table of logarithms", entries * field.product_cost()};
        Storage batch{log_batch * stride};
        for (Word first = 0; first < entries; first += log_batch) {
            const std::size_t count = std::min(log_batch, entries - first);
            meter.add(count * field.product_cost());
            field.scale(batch.data(), high_.data() + first / low_count * stride,
                        low_.data() + first % low_count * stride, count);
            const Hashes hashes = hash_batch(batch.data(), stride, count);
            for (std::size_t i = 0; i < count; ++i) {
                std::size_t place = first_slot(hashes[i]);
                while (slots_[place] != 0) place = next_slot(place);
                slots_[place] = static_cast<Slot>((first + i + 1) << 8 | tag(hashes[i]));
            }
        }
    }

    Word entries() const noexcept { return entries_; }

    /// The logarithm of a power of the generator, whose order is `prime`.
    Word search(const Element& a, Word prime, const Job& job) const {
        const FieldState& field = state_of(a);
        const std::size_t stride = field.stride();
        if (entries_ == prime) return find(field, Access::data(a), hash_packed(Access::data(a), stride)).value();

        const Word steps = (prime - 1) / entries_ + 1;
        const Word cost = field.product_cost();
        WorkMeter meter{job, "a logarithm", steps * cost};
        Storage batch{std::min(log_batch, steps) * stride};
        Element start = a;
        for (Word first = 0; first < steps; first += log_batch) {
            const std::size_t count = std::min(log_batch, steps - first);
            meter.add(count * cost);
            field.scale(batch.data(), Access::data(start), giants_.data(), count);
            const Hashes hashes = hash_batch(batch.data(), stride, count);
            for (std::size_t i = 0; i < count; ++i) {
                const std::optional<Word> baby = find(field, batch.data() + i * stride, hashes[i]);
                if (baby) return (first + i) * entries_ + *baby;
            }
            field.multiply_one(Access::data(start), Access::data(start), giants_.data() + log_batch * stride);
        }
        throw_no_field(field);
    }

private:
    using Slot = std::uint32_t;
    using Hashes = std::array<Word, log_batch>;
    static constexpr Word low_count = 1024;

    static Slot tag(Word hash) noexcept { return hash >> 24 & 0xFF; }
    std::size_t first_slot(Word hash) const noexcept { return (hash >> 32) * slots_.size() >> 32; }
    std::size_t next_slot(std::size_t place) const noexcept { return place + 1 == slots_.size() ? 0 : place + 1; }

    Hashes hash_batch(In batch, std::size_t stride, std::size_t count) const noexcept {
        Hashes hashes{};
        for (std::size_t i = 0; i < count; ++i) {
            hashes[i] = hash_packed(batch + i * stride, stride);
            __builtin_prefetch(&slots_[first_slot(hashes[i])]);
        }
        return hashes;
    }

    std::optional<Word> find(const FieldState& field, In a, Word hash) const {
        for (std::size_t place = first_slot(hash); slots_[place] != 0; place = next_slot(place)) {
            if ((slots_[place] & 0xFF) != tag(hash)) continue;
            const Word exponent = (slots_[place] >> 8) - 1;
            if (is_power(field, a, exponent)) return exponent;
        }
        return std::nullopt;
    }

    bool is_power(const FieldState& field, In a, Word exponent) const {
        const In low = low_.data() + exponent % low_count * field.stride();
        if (exponent < low_count) return field.equal(a, low);
        Storage power{field.stride()};
        field.multiply_one(power.data(), low, high_.data() + exponent / low_count * field.stride());
        return field.equal(a, power.data());
    }

    Word entries_;
    std::vector<Slot> slots_;
    Storage low_;    ///< g^i
    Storage high_;   ///< g^(i * low_count)
    Storage giants_; ///< g^(-i * entries)
};

namespace {

/// Every table that is kept between calls, by its owner's serial number and its entries.
const auto& log_tables() {
    // Never destroyed, since a field may be freed while the program exits.
    static const auto* const tables = new Cache<std::pair<std::uint64_t, Word>, LogTable>{limits::log_table_bytes};
    return *tables;
}

} // namespace

PrimeLogs::PrimeLogs(Word prime) noexcept : prime_{prime}, serial_number_{next_serial_number()} {}

PrimeLogs::~PrimeLogs() {
    if (const std::shared_ptr<const LogTable> table = table_.lock()) log_tables().release(table);
}

Word PrimeLogs::largest_prime(const FieldState& field) {
    const Word steps = std::max<Word>(log_table_work / field.product_cost(), 2);
    return std::min(limits::log_prime, steps * steps);
}

Word PrimeLogs::log(const Element& a, const Job& job) const {
    if (is_one(a)) return 0;
    const std::shared_ptr<const LogTable> table = table_for(a, job);
    const Word log = table->search(a, prime_, job);
    if (log >= table->entries()) giant_steps_.fetch_add(log / table->entries(), std::memory_order_relaxed);
    return log;
}

std::shared_ptr<const LogTable> PrimeLogs::table_for(const Element& a, const Job& job) const {
    constexpr Word growth = 4;
    const std::scoped_lock lock{mutex_};
    std::shared_ptr<const LogTable> table = table_.lock();
    if (table && giant_steps_.load(std::memory_order_relaxed) < growth * table->entries()) return table;

    const FieldState& field = state_of(a);
    const Word most =
        std::min({prime_, LogTable::most_entries, std::max<Word>(log_table_work / field.product_cost(), 2)});
    const Word entries = std::min(most, table ? growth * table->entries() : low_word(sqrt(Integer{prime_ / 2})) + 2);
    giant_steps_ = 0;
    if (table && table->entries() == entries) return table;

    if (!generator_) field.copy(generator_.emplace(field.stride()).data(), Access::data(a));
    log_tables().release(std::exchange(table, nullptr));
    const auto make = [&] {
        return std::make_shared<LogTable>(unpack(Access::parent(a), generator_->data()), entries, job);
    };
    table = log_tables().get({serial_number_, entries}, make, LogTable::bytes_for(field, entries));
    table_ = table;
    return table;
}

std::size_t kept_log_table_bytes() {
    return log_tables().weight();
}

} // namespace nimbers::detail
