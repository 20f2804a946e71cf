#include "tables/read/layout.hpp"
#include "tables/write/escape.hpp"

#include <numeric>
#include <set>

namespace nimbers::detail {
namespace {

constexpr std::size_t enough_headers = 64;
constexpr std::size_t most_empty_columns = 16;
constexpr std::size_t most_lines_to_a_row = 1024;
constexpr std::size_t trial_bits = std::size_t{1} << 23; // As much as the sample holds.
constexpr std::size_t trial_entries = 8192;
constexpr double most_slips = 1.0 / 16; // The share of wrong entries that a typist may explain; of rows, twice that.

/// The layouts that the structure of the sample allows, plainest first.
class LayoutCandidates {
public:
    explicit LayoutCandidates(const ReadingContext& context)
        : table_{context.table}, options_{context.options}, source_{context.source} {
        measure();
        if (options_.row_labels || options_.column_labels) labels_ = options_.row_labels && options_.column_labels;
        add_named_columns();
        if (layouts.empty()) table_.has_columns() ? add_tables() : add_sequences();
    }

    std::vector<Layout> layouts;

private:
    using enum TableLayout;

    CellKind kind_of(std::string_view cell) const { return kind_of_cell(cell, source_.dialect); }
    bool given(TableLayout shape) const { return options_.layout == shape; }
    bool is_spaced() const { return source_.dialect.separator == ' '; }

    std::optional<Integer> number_in(std::string_view cell) const {
        Integer n;
        return kind_of(cell) == CellKind::number && read_cell(cell, source_.dialect, n) ? n : std::optional<Integer>{};
    }

    void measure() {
        Cells cells;
        bool worded = false;
        for (const TextRow& row : source_.sample) {
            on_line(row.line, [&] { split_cells(row.text, source_.dialect.separator, cells); });
            const auto filled = std::ranges::find_if(cells, [](auto cell) { return !trim(cell).empty(); });
            if (row.may_be_rule || filled == cells.end()) continue;
            if (margin_ == SIZE_MAX) worded = kind_of(*filled) == CellKind::word;
            margin_ = std::min(margin_, static_cast<std::size_t>(filled - cells.begin()));
        }
        if (margin_ == SIZE_MAX) reject_table("there are no entries to compare: no line is a row of numbers");
        // Empty columns on the left are a margin, unless they may be undefined entries.
        if (margin_ != 0 && !worded && !EntryComputer{table_}.is_defined(options_.first_row, options_.first_column))
            margin_ = 0;
        for (const TextRow& row : source_.sample) {
            if (row.may_be_rule) continue;
            split_cells(row.text, source_.dialect.separator, cells, margin_);
            lengths_.push_back(filled_length(cells));
            fewest_cells_ = std::min(fewest_cells_, cells.size());
            cells.resize(std::max<std::size_t>(lengths_.back(), 1));
            left_.push_back(cells.front());
            if (top_.empty()) top_ = cells;
        }
        usual_ = usual_length(lengths_);
        longest_ = std::ranges::max(lengths_);
    }

    void add(Layout layout) {
        layout.margin = margin_;
        if (options_.layout && !given(layout.shape) && (table_.has_columns() || !given(grid))) return;
        layouts.push_back(layout);
        // In a single column, a row with no entry looks like a blank line, and one with a word like a title.
        if (layout.row_labels || layout.column_labels || layout.unmarked || (usual_ != 1 && layout.ends.empty()))
            return;
        if (std::ranges::any_of(source_.sample, &TextRow::blanks_above)) layouts.emplace_back(layout).blank_rows = true;
        if (names_.size() == 1) layouts.emplace_back(layout).title_row = true;
    }

    /// How many cells the corner takes if it is not a number; otherwise 0.
    std::size_t corner_cells() const {
        const std::string_view corner = bare_cell(top_.front());
        if (kind_of(corner) == CellKind::blank) return source_.array ? 0 : 1;
        if (star_length(corner) == corner.size()) return 1;
        const auto is_header = [&](auto cell) { return kind_of(cell) != CellKind::word || written_exponent(cell); };
        const auto words = static_cast<std::size_t>(std::ranges::find_if(top_, is_header) - top_.begin());
        return is_spaced() ? words : std::min<std::size_t>(words, 1);
    }

    /// Whether three in four of these cells, from `start` on, follow the one before, as headers and indices do.
    bool counts_up(const Cells& cells, std::size_t start) const {
        std::size_t steps = 0;
        std::size_t regular = 0;
        for (std::size_t i = start + 1; i < cells.size() && steps < enough_headers; ++i, ++steps) {
            const auto before = number_in(cells[i - 1]);
            const auto next = before ? number_in(cells[i]) : std::nullopt;
            if (next && (*next == *before + 1 || (table_.has_power_headers() && *next == 2 * *before))) ++regular;
        }
        return steps != 0 && 4 * regular >= 3 * steps;
    }

    /// Columns headed x, y and value, or x and several expressions, of which one is the table's.
    void add_named_columns() {
        if (!fits([&] { split_cells(source_.title.text, source_.dialect.separator, names_, margin_); })) return;
        names_.resize(filled_length(names_));
        // Among spaces a heading such as x * x is several cells, and its entries stand under the last.
        const auto find = [&](std::string_view name) {
            const auto gaps = static_cast<std::size_t>(is_spaced() ? std::ranges::count(as_heading(name), ' ') : 0);
            for (std::size_t i = 0; i < names_.size(); ++i) {
                const std::string_view words{names_[i - std::min(i, gaps)].begin(), names_[i].end()};
                if (is_heading_of(bare_cell(names_[i]), name) || is_heading_of(words, name)) return i;
            }
            return names_.size();
        };
        Layout layout{long_form, names_.size(), true};
        layout.cells = {find("x"), table_.has_columns() ? find("y") : 0,
                        std::min(find("value"), find(table_.expression()))};
        if (names_.size() == 2 && !is_spaced() && !table_.has_columns())
            layout.cells = {find("x") % 2, 0, 1 - find("x") % 2};
        if (labels_ == false || usual_ > names_.size()) return;
        const bool several = layout.cells[0] == 0 && usual_ > 2 && !is_spaced() && !table_.has_columns();
        if (several && layout.cells[2] == names_.size() && !options_.layout)
            reject_line(source_.title.line, "no column is headed " + quote(table_.expression()));
        if (std::ranges::max(layout.cells) >= names_.size()) return;
        if (is_spaced() && names_.size() > 2) layout.ends = cell_ends(source_.title.text, std::span{names_}.subspan(1));
        if (layout.cells[0] != layout.cells[2] && std::max(longest_, fewest_cells_) > 1) add(std::move(layout));
    }

    void add_sequences() {
        const std::size_t corner = std::max<std::size_t>(corner_cells(), given(sbox) && lengths_.back() == top_.size());
        const std::size_t width = top_.size() - corner;
        const bool headed = counts_up(top_, corner) && number_in(top_[corner]) == 0 && lengths_.back() == width + 1;
        // Row headers that count up by one are the high digit of x.
        if (given(sbox) || (headed && labels_ != false && lengths_.size() > 1))
            add({sbox, width, true, true, corner != 0, counts_up(left_, 1) ? width : 1});
        const bool listed = labels_ != true && !options_.row_labels;
        const bool paired = !listed || given(long_form) || (!labels_ && (longest_ == 2 || usual_ == 2));
        if (paired && !source_.array) add({long_form, 2, true});
        if (paired && !layouts.empty() && counts_up(left_, 0)) return;
        // An empty last cell counts, unless the first line too ends in a separator.
        const bool even = lengths_.size() > 1 && fewest_cells_ == longest_ && lengths_.back() + 1 >= longest_;
        if (listed && even) add({list, longest_});
        if (listed && (!even || lengths_.front() < longest_)) add({list});
        if (paired && source_.array) add({long_form, 2, true});
    }

    /// In an aligned table every cell, with the space after it, ends at a multiple of the pitch.
    void add_aligned() {
        std::vector<std::size_t> pitches;
        std::vector<std::size_t> lasts;
        std::vector<std::size_t> widest;
        Cells cells;
        for (const TextRow& row : source_.sample) {
            split_cells(row.text, ' ', cells);
            const std::vector<std::size_t> ends = cell_ends(row.text, cells);
            if (row.may_be_rule || ends.empty()) continue;
            for (pitches.push_back(0); const std::size_t end : ends) pitches.back() = std::gcd(pitches.back(), end + 1);
            lasts.push_back(ends.back() + 1);
            widest.push_back(count_characters(std::ranges::max(cells, {}, &std::string_view::size)));
        }
        // Where whole columns are empty, the true pitch divides the one that shows.
        const std::size_t shown = usual_length(pitches);
        for (std::size_t parts = 1; shown / parts > usual_length(widest) && parts <= most_empty_columns; ++parts) {
            const std::size_t pitch = shown / parts;
            Layout layout{grid};
            for (std::size_t i = 0; i < pitches.size() && shown % parts == 0; ++i) {
                if (pitches[i] % pitch == 0 && widest[i] < pitch)
                    layout.width = std::max(layout.width, lasts[i] / pitch);
            }
            if (layout.width <= fewest_cells_ || layout.width > most_row_entries) continue;
            for (std::size_t i = 1; i <= layout.width; ++i) layout.ends.push_back(i * pitch - 1);
            add(std::move(layout));
        }
    }

    /// Whether the lines make a row of `first` cells and then some of `width`, with at most one amiss.
    bool wraps_at(std::size_t first, std::size_t width) const {
        std::size_t held = 0;
        std::size_t rows = 0;
        std::size_t faults = 0;
        const auto end_row = [&] { faults += std::exchange(held, 0) != (rows++ == 0 ? first : width) ? 1 : 0; };
        const std::size_t lines = std::min(lengths_.size(), 4 * most_lines_to_a_row);
        for (std::size_t i = 0; i < lines && faults < 2; ++i) {
            if (wraps_before(held, lengths_[i], rows == 0 ? first : width)) end_row();
            if ((held += lengths_[i]) >= (rows == 0 ? first : width)) end_row();
        }
        if (held != 0 && lines == lengths_.size() && source_.sample_is_all) end_row();
        return faults < 2 && rows - faults >= 2;
    }

    void add_tables() {
        const std::size_t corner = corner_cells();
        const std::size_t skipped = labels_.value_or(corner != 0) ? std::max<std::size_t>(corner, 1) : 0;
        const bool bare = !labels_.value_or(corner != 0 && is_corner_sign(top_.front(), source_.dialect));
        const bool cornerless = corner == 0 && labels_.value_or(!source_.array);
        const std::size_t label = options_.row_labels ? 1 : 0;
        // With a corner, without headers, and with headers but no corner.
        const auto add_forms = [&](TableLayout shape, std::size_t top, std::size_t row) {
            const auto allows = [&](std::size_t first, std::size_t width) {
                return shape != wrapped || (given(wrapped) && options_.width) || wraps_at(first, width);
            };
            if (skipped != 0 && top > skipped && allows(top, top - skipped + 1))
                add({shape, top - skipped, true, true, true});
            if (bare && row > label && allows(row, row)) add({shape, row - label, label != 0, options_.column_labels});
            if (bare && shape == grid && label == 0 && !options_.column_labels && is_spaced()) add_aligned();
            if (cornerless && allows(top, top + 1)) add({shape, top, true, true});
        };
        const std::size_t line = number_in(left_[0]) ? 0 : left_.size() > 1; // The first index may be damaged.
        const auto index = number_in(left_[line]);
        if ((usual_ == 2 || lengths_[0] == 2) && bare && !labels_ && !source_.array && index >= line) {
            add({antidiagonals, 2, true, false, false, options_.offset.value_or(*index - line)});
            if (!options_.offset && *index != line && !options_.layout) add({antidiagonals, 2, true});
        }
        // Rows with as many cells have one width, however many of those are empty.
        add_forms(grid, top_.size(), fewest_cells_ >= longest_ ? longest_ : usual_);
        if (bare && longest_ != usual_ && !options_.layout) add({grid, fewest_cells_ >= longest_ ? usual_ : longest_});
        if (bare && margin_ != 0 && !options_.layout) layouts.push_back({grid, margin_ + longest_});
        const bool rises = lengths_.size() > 2 && lengths_[0] == 1 && lengths_[1] == 2 && lengths_[2] == 3;
        if (rises || given(triangle)) add_forms(triangle, top_.size(), label + 1);

        std::set<std::size_t> tops;
        for (std::size_t i = 0, top = 0; i < std::min(lengths_.size(), most_lines_to_a_row); ++i) {
            top += lengths_[i];
            tops.insert({top, top + 1}); // The first row may have lost an entry.
        }
        // Headers that count up under a corner sign mark the rows, though the first may be wrapped. So do brackets.
        if (!given(wrapped) && !bare && counts_up(left_, 1)) tops = {top_.size(), usual_};
        if (!given(wrapped) && source_.array && source_.array->has_rows) tops.clear();
        if (!given(wrapped) && fewest_cells_ >= longest_) tops.erase(longest_);
        if (given(wrapped) && options_.width) tops = {*options_.width + skipped + (bare ? label : 0)};
        for (const std::size_t top : tops) add_forms(wrapped, top, top);

        // The rest look just like a table without labels.
        const auto offer = [&](Layout layout, bool plausible) {
            layout.unmarked = !options_.layout;
            if (options_.layout ? layouts.empty() : bare && !labels_ && plausible) add(std::move(layout));
        };
        offer({.shape = long_form, .width = 3, .row_labels = true, .cells = {0, 1, 2}}, usual_ == 3);
        offer({grid, top_.size(), false, true}, counts_up(top_, 0));
        offer({grid, top_.size() - 1, true}, top_.size() > 2 && counts_up(left_, 0));
        offer({antidiagonals}, true);
        if (options_.width) offer({list, *options_.width}, false);
    }

    const TableDefinition& table_;
    const TableCheckOptions& options_;
    const RowSource& source_;
    std::optional<bool> labels_ = options_.labels;
    std::size_t margin_ = SIZE_MAX;
    Cells names_; ///< In the line of text above the rows.
    Cells top_;
    Cells left_;
    std::vector<std::size_t> lengths_; ///< Of each line, to its last cell that is not empty.
    std::size_t usual_ = 0;
    std::size_t longest_ = 0;
    std::size_t fewest_cells_ = SIZE_MAX; ///< In any line, with those that are empty.
};

/// What came of reading the sample in one layout.
struct LayoutTrial {
    double misfit = 0; ///< The share of rows that do not fit.
    std::size_t right = 0;
    std::size_t wrong = 0;  ///< Entries that differ.
    std::size_t faults = 0; ///< Rows that do not fit, and cells that are no numbers.

    double agreement() const { return right == 0 ? 0 : double(right) / double(right + wrong + faults); }
    bool convinces() const { return right != 0 && right >= 2 * (wrong + faults); }
};

/// With `most_wrong` 0 it only sees how the rows fit. Otherwise it compares the first entries, the fewer the
/// longer they are, and stops once that many more than a third differ.
LayoutTrial try_layout(const ReadingContext& context, const Layout& layout, std::size_t most_wrong) try {
    LayoutTrial trial;
    EntryComputer computer{context.table, context.job.stop};
    std::size_t bits = 0;
    Integer number;
    const auto test = [&](const Integer& x, const Integer& y, std::string_view cell, std::size_t) {
        if (most_wrong == 0) return;
        const std::size_t size = std::max(context.table.header_bits(x, y), trial_bits / trial_entries);
        bits += size > trial_bits / 8 || 2 * trial.wrong > trial.right + 3 * most_wrong ? trial_bits : size;
        if (bits >= trial_bits) return;
        const std::optional<Integer> expected = computer.at(x, y);
        if (expected) bits += std::max<std::size_t>(bit_length(*expected), size) - size;
        bool filled = false;
        const bool is_label = fits([&] { filled = read_cell(cell, context.source.dialect, number); });
        ++(!is_label ? trial.faults : (filled ? expected == number : !expected) ? trial.right : trial.wrong);
    };
    LayoutReader reader{context, layout, test};
    for (const TextRow& row : context.source.sample) {
        if (bits < trial_bits && !fits([&] { reader.read(row); })) ++trial.faults;
    }
    if (bits < trial_bits && context.source.sample_is_all && !fits([&] { reader.finish(); })) ++trial.faults;
    trial.misfit = double(trial.faults) / double(std::max<std::uint64_t>(reader.rows, 1));
    return trial;
} catch (const LimitExceeded&) {
    return {.misfit = 1}; // The reading proper names the limit, if this layout is chosen.
}

std::string options_for(const Layout& layout) {
    if (layout.unmarked && layout.shape == TableLayout::grid)
        return layout.row_labels ? "--row-labels" : "--col-labels";
    return "--layout " + std::string{table_layout_names[static_cast<std::size_t>(layout.shape)]};
}

} // namespace

Layout choose_layout(const ReadingContext& context) {
    const std::vector<Layout> layouts = LayoutCandidates{context}.layouts;
    const TableCheckOptions& options = context.options;
    if (layouts.empty() && !options.layout) reject_line(context.source.sample[0].line, "the header names no column");
    if (layouts.empty()) reject_table("this --layout does not suit KIND, or needs its width from --cols A..B");
    // The first that the most rows fit. Rows of another width explain only a file that is far from fitting.
    const Layout* plainest = &layouts.front();
    const auto rewraps = [&](const Layout& layout) {
        return layout.shape == TableLayout::wrapped && layout.width != plainest->width;
    };
    double misfit = 2;
    for (const Layout& layout : layouts) {
        if (layouts.size() == 1 || layout.unmarked || misfit <= (rewraps(layout) ? 2 * most_slips : 0)) continue;
        if (const double next = try_layout(context, layout, 0).misfit; next < misfit)
            std::tie(plainest, misfit) = std::pair{&layout, next};
    }
    const bool doubtful = options.refuse_doubtful && !options.layout && !options.labels && !options.row_labels &&
                          !plainest->column_labels && plainest->shape != TableLayout::long_form;
    if (layouts.size() == 1 && !doubtful) return *plainest;

    // Another takes its place only if two thirds of all the entries tried then agree, and more than before.
    const LayoutTrial plain = try_layout(context, *plainest, SIZE_MAX / 4);
    const Layout* best = plainest;
    double agreement = plain.agreement();
    for (const Layout& layout : layouts) {
        if (&layout == plainest || agreement >= (rewraps(layout) ? 1 - most_slips : 1)) continue;
        const LayoutTrial trial = try_layout(context, layout, 64);
        if (!trial.convinces() || trial.agreement() <= agreement || (layout.unmarked && trial.right < 4)) continue;
        // Taking entries for headers hides their mistakes, so other rows must also get more of them right.
        if (rewraps(layout) && plain.convinces() && trial.right <= plain.right) continue;
        std::tie(best, agreement) = std::pair{&layout, trial.agreement()};
    }
    if (best->unmarked && plain.convinces() && misfit == 0) {
        reject_table("it may be " + describe_layout(context, *plainest) + "; or " + describe_layout(context, *best) +
                     "\nsay which with " + options_for(*plainest) + " or " + options_for(*best));
    }
    if (best == plainest && doubtful && plain.wrong > std::max<std::size_t>(plain.right + plain.faults, 8)) {
        reject_table("most entries differ if it is " + describe_layout(context, *best) +
                     "\ncheck KIND, --field, --labels, --rows and --cols; or list them with " + options_for(*best));
    }
    return *best;
}

std::string describe_start(const ReadingContext& context) {
    return "x = " + abbreviate(context.options.first_row) +
           (context.table.has_columns() ? ", y = " + abbreviate(context.options.first_column) : "");
}

std::string describe_layout(const ReadingContext& context, const Layout& layout) {
    using enum TableLayout;
    const auto& [table, options, source, job] = context;
    const std::string start = describe_start(context);
    const std::string wide = ", " + counted(layout.width, "column") + " wide";
    const bool both = layout.row_labels && layout.column_labels;
    const bool neither = !layout.row_labels && !layout.column_labels;
    const std::string labels = both ? "with" : neither ? "without" : layout.row_labels ? "with row" : "with column";
    const std::string from = both ? "" : ", from " + start;
    if (source.array && neither && layout.shape == (table.has_columns() ? grid : list))
        return (source.array->is_json ? "JSON without labels" : "an array without labels") + from;

    std::string words = "a table " + labels + " labels" + wide + from;
    if (layout.shape == triangle) words = "a triangle " + labels + " labels" + from;
    if (layout.shape == sbox) words = "a grid of x alone" + wide;
    if (layout.shape == list) words = "a list of values from " + start + (table.has_columns() ? wide : "");
    const std::string index = neither ? "from " : "with index " + format_label(layout.offset) + " at ";
    if (layout.shape == antidiagonals)
        words = (neither ? "a list" : "a b-file") + (" by antidiagonals, " + index + start);
    if (layout.shape == long_form) {
        words = source.dialect.separator == ' ' && layout.width == 2 ? "a b-file of x" : "lines of x";
        words += table.has_columns() ? ", y and their value" : " and its value";
        if (!table.has_columns() && layout.width > 2) words += ", found by its heading";
    }
    words += source.array ? ", in an array" : ", separated by " + name_of_separator(source.dialect.separator);
    if (layout.shape == wrapped) words += ", with wrapped rows";
    return words + (source.dialect.hexadecimal ? ", in hexadecimal" : "");
}

} // namespace nimbers::detail
