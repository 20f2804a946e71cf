#include "tables/read/json_reader.hpp"

#include "core/text.hpp"
#include "tables/compute/sweep.hpp"
#include "tables/output.hpp"
#include "tables/read/faults.hpp"
#include "tables/read/json_tokens.hpp"
#include "tables/read/layout.hpp"

#include <algorithm>
#include <set>

namespace nimbers::detail {
namespace {

/// The indices along one axis, as runs of consecutive numbers, so that a window of any length is one run.
class IndexRuns {
public:
    std::uint64_t size() const noexcept { return size_; }

    void append(const Integer& index) {
        if (runs_.empty() || index != runs_.back().first_index + (size_ - runs_.back().position)) {
            runs_.push_back({size_, index});
        }
        ++size_;
    }

    void get(std::uint64_t position, Integer& index) const {
        const Run& run = *std::prev(std::ranges::upper_bound(runs_, position, {}, &Run::position));
        (index = run.first_index) += position - run.position;
    }

private:
    struct Run {
        std::uint64_t position;
        Integer first_index;
    };
    std::vector<Run> runs_;
    std::uint64_t size_ = 0;
};

class JsonTableReader {
public:
    JsonTableReader(JsonTokens tokens, const TableDefinition& table, const TableCheckOptions& options,
                    Comparison& comparison)
        : tokens_{tokens}, table_{&table}, options_{&options}, comparison_{&comparison} {}

    void read() {
        if (tokens_.peek() == '[') {
            announce();
            read_values();
        } else {
            tokens_.for_each([&] { read_member(); }, '{', '}');
            if (!keys_.contains("values")) reject_table("the JSON has no \"values\"");
            if (holding_) announce();
            for (const HeldEntry& entry : held_)
                compare(entry.place, entry.value ? &*entry.value : nullptr, entry.line);
            check_size(Axis::row, height_);
            check_size(Axis::column, width_);
        }
        if (tokens_.peek() != 0) tokens_.fail("nothing more");
    }

private:
    struct HeldEntry {
        WindowPlace place;
        std::optional<Integer> value;
        std::size_t line;
    };

    std::optional<IndexRuns>& headers(Axis axis) { return axis == Axis::row ? rows_ : columns_; }
    static std::string key_of(Axis axis) { return axis == Axis::row ? "\"rows\"" : "\"columns\""; }

    bool read_number() {
        const std::string_view text = tokens_.scalar();
        return on_line(tokens_.line(), [&] { return read_cell(text, {}, number_); });
    }

    void read_member() {
        const std::string key{tokens_.scalar()};
        if (!keys_.insert(key).second) reject_line(tokens_.line(), "the JSON has " + quote(key) + " twice");
        tokens_.expect(':');
        if (key == "version") {
            if (!read_number() || number_ == 0 || number_ > table_json_version) {
                reject_line(tokens_.line(), "this release reads tables up to version " +
                                                std::to_string(table_json_version) + ", and the file has another");
            }
        } else if ((key == "rows" || key == "columns") && tokens_.peek() == '[') {
            read_headers(key == "rows" ? Axis::row : Axis::column);
        } else if (key == "values") {
            // Entries that come before their headers have to wait for them.
            holding_ = !rows_ || (table_->has_columns() && !columns_);
            if (!holding_) announce();
            read_values();
        } else if ((key == "expression" || key == "field") && tokens_.peek() == '"') {
            (key == "field" ? saved_field_ : saved_expression_) = quote(tokens_.scalar());
        } else {
            tokens_.skip_value();
        }
    }

    void read_headers(Axis axis) {
        IndexRuns& runs = headers(axis).emplace();
        tokens_.for_each([&] {
            if (!read_number()) reject_line(tokens_.line(), "a header in " + key_of(axis) + " is empty");
            runs.append(on_line(tokens_.line(), [&] { return index_of_header(*table_, axis, number_); }));
        });
    }

    void announce() {
        std::string layout = "JSON";
        if (!saved_expression_.empty()) layout += " of " + saved_expression_;
        if (!saved_field_.empty()) layout += " in " + saved_field_;
        layout += rows_ ? ", with labels" : " without labels, from " + describe_start(*table_, *options_);
        comparison_->set_layout(std::move(layout));
    }

    void read_values() {
        tokens_.for_each([&] {
            if (table_->has_columns() != (tokens_.peek() == '[') && tokens_.peek() != 0) {
                reject_line(tokens_.line(), table_->has_columns() ? "a table in x and y needs an array for each row"
                                                                  : "a table in x alone needs one array of values");
            }
            table_->has_columns() ? read_row() : read_entry(0);
            ++height_;
        });
    }

    void read_row() {
        std::uint64_t length = 0;
        tokens_.for_each([&] { read_entry(length++); });
        if (height_ == 0) width_ = length;
        if (length != width_) {
            reject_line(tokens_.line(), "this row has " + counted(length, "entry", "entries") +
                                            " where the first has " + std::to_string(width_));
        }
    }

    void read_entry(std::uint64_t column) {
        const bool filled = read_number();
        if (!holding_) return compare({height_, column}, filled ? &number_ : nullptr, tokens_.line());
        held_.push_back({{height_, column}, filled ? std::optional{number_} : std::nullopt, tokens_.line()});
    }

    void find_index(Axis axis, std::uint64_t position, Integer& index) {
        if (const auto& runs = headers(axis)) {
            if (position >= runs->size()) reject_table("there are more values than " + key_of(axis));
            return runs->get(position, index);
        }
        (index = axis == Axis::row ? options_->first_row : options_->first_column) += position;
        table_->check_index(axis, index);
    }

    void compare(WindowPlace place, const Integer* value, std::size_t line) {
        on_line(line, [&] {
            if (place.column == 0) find_index(Axis::row, place.row, x_);
            if (table_->has_columns()) find_index(Axis::column, place.column, y_);
        });
        comparison_->add(x_, y_, value, line);
    }

    void check_size(Axis axis, std::uint64_t found) {
        if (!headers(axis) || headers(axis)->size() == found) return;
        reject_table("the JSON has " + std::to_string(headers(axis)->size()) + ' ' + key_of(axis) + " but values for " +
                     std::to_string(found));
    }

    JsonTokens tokens_;
    const TableDefinition* table_;
    const TableCheckOptions* options_;
    Comparison* comparison_;

    std::set<std::string> keys_;
    std::string saved_expression_;
    std::string saved_field_;
    std::optional<IndexRuns> rows_;
    std::optional<IndexRuns> columns_;
    bool holding_ = false;
    std::vector<HeldEntry> held_;
    std::uint64_t height_ = 0;
    std::uint64_t width_ = 0;
    Integer number_;
    Integer x_;
    Integer y_;
};

} // namespace

bool starts_json(std::string_view line) {
    line = trim(line);
    if (line.empty()) return false;
    const std::string_view rest = trim(line.substr(1));
    if (line.starts_with('{')) return rest.empty() || rest.starts_with('"');
    if (!line.starts_with('[')) return false;
    return rest.empty() || rest.starts_with('[') || (rest.ends_with(',') && is_digit(rest.front()));
}

void read_json_table(LineReader& lines, std::string_view first_line, const TableDefinition& table,
                     const TableCheckOptions& options, Comparison& comparison) {
    JsonTableReader{{lines, first_line}, table, options, comparison}.read();
}

} // namespace nimbers::detail
