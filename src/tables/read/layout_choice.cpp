#include "core/text.hpp"
#include "tables/read/faults.hpp"
#include "tables/read/layout.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>

namespace nimbers::detail {
namespace {

using Lines = Layout::Lines;

constexpr std::size_t most_empty_columns = 16;
constexpr std::size_t most_lines_to_a_row = 1024;

/// A layout that the sample might have. One that is far-fetched counts only if most entries then agree.
struct Candidate {
    Layout layout;
    bool far_fetched = false;
};

/// Lists the layouts worth trying, likeliest first.
class Candidates {
public:
    Candidates(const ReadingContext& context, std::span<const TextRow> sample) : context_{context} {
        std::ranges::remove_copy_if(sample, std::back_inserter(sample_), &TextRow::may_be_rule);
        if (sample_.empty()) reject_table("there are no entries to compare: no line is a row of numbers");
        measure();
        context.table.has_columns() ? add_tables() : add_sequences();
    }

    std::vector<Candidate> list;

private:
    CellKind kind_of(std::string_view cell) const { return kind_of_cell(cell, context_.dialect); }

    bool origin_is_defined() const {
        const auto& [table, options, dialect] = context_;
        table.check_index(Axis::row, options.first_row);
        table.check_index(Axis::column, options.first_column);
        return EntryComputer{table}.is_defined(options.first_row, options.first_column);
    }

    void measure() {
        const char separator = context_.dialect.separator;
        Cells cells;
        margin_ = SIZE_MAX;
        for (const TextRow& row : sample_) {
            on_line(row.line, [&] { split_cells(row.text, separator, cells); });
            lengths_.push_back(filled_length(cells));
            const auto filled = std::ranges::find_if(cells, [](auto cell) { return !trim(cell).empty(); });
            margin_ = std::min(margin_, static_cast<std::size_t>(filled - cells.begin()));
            if (separator != ' ') continue;
            for (const std::size_t end : cell_ends(row.text, cells)) {
                pitch_ = std::gcd(pitch_, end + 1);
                rightmost_ = std::max(rightmost_, end + 1);
            }
            for (const std::string_view cell : cells) longest_cell_ = std::max(longest_cell_, count_characters(cell));
        }
        split_cells(sample_.front().text, separator, top_);
        // Empty columns on the left are a margin, unless they may be undefined entries.
        const bool worded = kind_of(top_[std::min(margin_, top_.size() - 1)]) == CellKind::word;
        if (margin_ != 0 && !worded && !origin_is_defined()) margin_ = 0;
        top_.resize(std::max(lengths_.front(), margin_ + 1));
        top_.erase(top_.begin(), top_.begin() + static_cast<std::ptrdiff_t>(margin_));
        for (std::size_t& length : lengths_) length -= std::min(length, margin_);
    }

    void add(Layout layout, bool far_fetched = false) {
        layout.margin = margin_;
        list.push_back({std::move(layout), far_fetched});
    }

    std::size_t longest_row() const { return *std::ranges::max_element(lengths_); }

    /// The length of most rows, so that a fault is blamed on the row that has it.
    std::size_t usual_row() const {
        std::map<std::size_t, std::size_t> counts;
        for (const std::size_t length : lengths_) ++counts[length];
        std::size_t usual = lengths_.front();
        for (const auto& [length, count] : counts) usual = count > counts[usual] ? length : usual;
        return usual;
    }

    void add_sequences() {
        const bool paired = longest_row() == 2 || usual_row() == 2;
        const std::optional<bool> labels = context_.options.labels;
        if (labels.value_or(paired)) add({Layout::Shape::pairs});
        if (labels != true) add({Layout::Shape::list}, !labels && paired);
    }

    /// How many cells the corner takes if it is not a number; otherwise 0.
    std::size_t corner_cells() const {
        const std::string_view corner = bare_cell(top_.front());
        if (kind_of(corner) == CellKind::blank || (!corner.empty() && star_length(corner) == corner.size())) return 1;
        const auto is_header = [&](std::string_view cell) {
            return kind_of(cell) != CellKind::word || bare_cell(cell).starts_with("2^");
        };
        const auto words = static_cast<std::size_t>(std::ranges::find_if(top_, is_header) - top_.begin());
        return context_.dialect.separator == ' ' ? words : std::min<std::size_t>(words, 1);
    }

    void add_bfiles() {
        Integer first;
        if (lengths_.front() != 2 || kind_of(top_.front()) != CellKind::number) return;
        read_cell(top_.front(), context_.dialect, first);
        const std::optional<Integer>& offset = context_.options.offset;
        add({.shape = Layout::Shape::antidiagonals, .offset = offset.value_or(first)});
        if (!offset && first != 0) add({Layout::Shape::antidiagonals}, true);
    }

    void add_tables() {
        const std::optional<bool> labels = context_.options.labels;
        if (!labels) add_bfiles();
        const bool like_bfile = !list.empty();
        const std::size_t corner = corner_cells();
        const bool blank_corner = kind_of(top_.front()) == CellKind::blank;
        // An empty corner may be an undefined entry.
        const bool bare = labels ? !*labels : corner == 0 || (blank_corner && !origin_is_defined());
        const bool cornered = labels.value_or(corner != 0);
        const bool cornerless = labels != false && corner == 0;
        const std::size_t corner_length = std::max<std::size_t>(corner, 1);

        const auto add_labelled = [&](Lines lines, std::size_t top, bool far_fetched) {
            if (cornered && top > corner_length)
                add({Layout::Shape::labelled, lines, top - corner_length}, far_fetched);
        };
        const auto add_cornerless = [&](Lines lines, std::size_t top, bool far_fetched) {
            if (cornerless) add({Layout::Shape::labelled, lines, top, false}, far_fetched);
        };
        add_labelled(Lines::plain, top_.size(), false);
        if (bare) add({Layout::Shape::bare, Lines::plain, usual_row()});
        if (bare && longest_row() != usual_row()) add({Layout::Shape::bare, Lines::plain, longest_row()}, true);
        add_cornerless(Lines::plain, top_.size(), false);

        if (context_.dialect.separator == ' ') {
            add_labelled(Lines::aligned, top_.size(), false);
            // Where whole columns are empty, the true pitch divides the one that shows.
            for (std::size_t parts = 1; bare && pitch_ / parts > longest_cell_ && parts <= most_empty_columns;
                 ++parts) {
                if (pitch_ % parts != 0) continue;
                const std::size_t pitch = pitch_ / parts;
                add({.shape = Layout::Shape::bare,
                     .lines = Lines::aligned,
                     .width = rightmost_ / pitch,
                     .pitch = pitch},
                    true);
            }
            add_cornerless(Lines::aligned, top_.size(), true);
        }
        // Three rows that end at the ends of lines are no accident, unless every line has two cells.
        const std::size_t total = std::accumulate(lengths_.begin(), lengths_.end(), std::size_t{0});
        std::size_t top = 0;
        for (std::size_t i = 0; i < std::min(lengths_.size() - 1, most_lines_to_a_row); ++i) {
            top += lengths_[i];
            if (2 * top > total + 1) break;
            const bool far_fetched = like_bfile || 3 * top > total + 1;
            add_labelled(Lines::wrapped, top, far_fetched);
            if (bare) add({Layout::Shape::bare, Lines::wrapped, top}, far_fetched);
            add_cornerless(Lines::wrapped, top, far_fetched);
        }
        if (list.empty()) reject_line(sample_.front().line, "the header names no column");
    }

    ReadingContext context_;
    std::vector<TextRow> sample_;
    std::vector<std::size_t> lengths_;
    Cells top_;
    std::size_t margin_ = 0;
    std::size_t pitch_ = 0; ///< Every cell, with the space after it, ends at a multiple of this.
    std::size_t longest_cell_ = 0;
    std::size_t rightmost_ = 0;
};

/// The right entries for trials of layouts. Each is computed once, and only while a budget of bits lasts.
class TrialEntries {
public:
    explicit TrialEntries(const TableDefinition& table) : table_{&table}, computer_{table} {}

    void start_trial() noexcept { trial_bits_ = 0; }

    /// Null if the entry is past the budget.
    const std::optional<Integer>* find(const Integer& x, const Integer& y) {
        std::size_t bits = std::max(table_->header_bits(x, y), least_bits);
        if (trial_bits_ + bits > most_trial_bits) return nullptr;
        auto known = known_.find({x, y});
        const bool is_new = known == known_.end();
        if (is_new && all_bits_ + bits > most_bits) return nullptr;
        if (is_new) known = known_.emplace(std::pair{x, y}, computer_.at(x, y)).first;
        if (known->second) bits = std::max<std::size_t>(bits, bit_length(*known->second));
        trial_bits_ += bits;
        if (is_new) all_bits_ += bits;
        return &known->second;
    }

private:
    static constexpr std::size_t least_bits = 256;
    static constexpr std::size_t most_trial_bits = std::size_t{1} << 20;
    static constexpr std::size_t most_bits = std::size_t{1} << 24;

    const TableDefinition* table_;
    EntryComputer computer_;
    std::map<std::pair<Integer, Integer>, std::optional<Integer>> known_;
    std::size_t trial_bits_ = 0;
    std::size_t all_bits_ = 0;
};

/// What came of reading the sample in one layout.
struct Trial {
    bool fits = false;
    std::size_t lines_read = 0; ///< Before the first that does not fit.
    double agreement = 0;       ///< The share of its first entries that are right.
};

Trial try_layout(const ReadingContext& context, const RowSource& source, const Layout& layout, TrialEntries& entries) {
    // The start of several rows tells layouts apart; the rest of the first does not.
    constexpr std::size_t most_tested = 96;
    constexpr std::size_t most_in_a_row = 12;
    entries.start_trial();
    std::size_t tested = 0;
    std::size_t agreed = 0;
    Integer number;
    const auto test = [&](const FoundEntry& entry) {
        if (tested == most_tested || entry.position >= most_in_a_row) return;
        const std::optional<Integer>* const expected = entries.find(entry.x, entry.y);
        if (expected == nullptr) return;
        ++tested;
        const CellKind kind = kind_of_cell(entry.cell, context.dialect);
        if (kind != CellKind::blank && kind != CellKind::number) return;
        agreed += (read_cell(entry.cell, context.dialect, number) ? *expected == number : !*expected) ? 1 : 0;
    };
    LayoutReader reader{context, layout, test};
    Trial trial;
    try {
        for (const TextRow& row : source.sample()) {
            reader.read(row);
            ++trial.lines_read;
        }
        if (source.sample_is_all()) reader.finish();
        trial.fits = true;
    } catch (const ParseError&) {
        // The trial records how far it got.
    } catch (const DomainError&) {
    } catch (const LimitExceeded&) {
    }
    if (tested != 0) trial.agreement = static_cast<double>(agreed) / static_cast<double>(tested);
    if (layout.lines != Lines::wrapped) return trial;
    // Any short row looks wrapped for a line or two.
    if (!trial.fits) trial.lines_read -= std::min<std::size_t>(trial.lines_read, 2);
    return reader.rows_read() < 2 ? Trial{} : trial;
}

} // namespace

Layout choose_layout(const ReadingContext& context, const RowSource& source) {
    const std::vector<Candidate> candidates = Candidates{context, source.sample()}.list;
    const Layout* best = &candidates.front().layout;
    if (candidates.size() == 1) return *best;

    // A layout that is right as far as it gets has met a fault in the file. That beats one that fits but is wrong.
    const auto rank = [](const Trial& trial) {
        const bool convincing = trial.agreement > 0.75;
        return std::tuple{convincing, trial.fits, convincing && trial.fits ? trial.agreement : 0, trial.lines_read};
    };
    TrialEntries entries{context.table};
    Trial best_trial;
    for (const Candidate& candidate : candidates) {
        const Trial trial = try_layout(context, source, candidate.layout, entries);
        if ((candidate.far_fetched && trial.agreement <= 0.75) || rank(trial) <= rank(best_trial)) continue;
        best = &candidate.layout;
        best_trial = trial;
        if (trial.fits && trial.agreement == 1) break;
    }
    return *best;
}

} // namespace nimbers::detail
