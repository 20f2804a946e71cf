#include "fuzz/targets.hpp"

#include <nimbers/nimbers.hpp>

#include "cli/formats/verify_json.hpp"
#include "cli/formats/verify_shard_format.hpp"
#include "games/reading.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace nimbers::test {
namespace {

void expect(bool holds, const char* property) {
    if (!holds) throw std::logic_error{property};
}

template <class Read>
void try_reading(std::string_view input, Read read) {
    try {
        read(input);
        ++accepted_inputs;
    } catch (const Error& error) {
        expect(!std::string_view{error.what()}.empty(), "an error has a message");
        expect(!error.place() || error.place()->offset <= input.size(), "an error's place is in the text");
    }
}

void read_label(std::string_view input) {
    const Integer label = parse_label(input);
    expect(parse_label(format_label(label)) == label, "a label is read back");
}

void read_field_name(std::string_view input) {
    const Field field = parse_field(input);
    expect(parse_field(field.name()) == field, "a field's name is read back");
}

/// A verdict may take its whole budget, which under the sanitizers is minutes; so it is stopped after a few steps.
Job brief_job() {
    static std::stop_source source; // g++ 12 takes a local one to be uninitialised.
    source = {};
    static int steps;
    steps = 0;
    const auto count = [](const Progress&) {
        if (++steps > 3) source.request_stop();
    };
    return {count, source.get_token()};
}

void fuzz_expression(std::string_view input) {
    const std::map<std::string, Integer> labels{{"x", 5}, {"y", 0}};
    for (const Field& field : {Field{NimField{4}}, Field{DigitField{3, 2}}}) {
        try_reading(input, [&](std::string_view text) { return Expression{text}.evaluate_label(field, labels); });
    }
    try_reading(input, [&](std::string_view text) { return Expression{text}.evaluate_label(DigitGroup{10}, labels); });
    try_reading(input, [](std::string_view text) { return parse_polynomial(text, NimField{2}); });
    try_reading(input, [](std::string_view text) { return verify(text, NimField{1}, {}, brief_job()); });
}

void read_ordinal(std::string_view input) {
    const Ordinal a = Ordinal::parse(input);
    if (detail::bytes_of(a) > 1 << 16) return;
    for (const Notation notation : {Notation::decimal, Notation::hexadecimal}) {
        expect(Ordinal::parse(detail::bracketed(a, notation)) == a, "an ordinal is read back");
    }
}

void fuzz_ordinals(std::string_view input) {
    try_reading(input, read_ordinal);
    try_reading(input, [](std::string_view text) {
        return Expression{text}.evaluate_transfinite({{"x", TransfiniteNimber::omega()}}, brief_job());
    });
    try_reading(input, [](std::string_view text) { return verify(text, "ordinals", {}, brief_job()); });
}

void fuzz_table(std::string_view input) {
    for (const char* kind : {"mul", "pow2", "1/x"}) {
        try_reading(input, [&](std::string_view bytes) {
            std::istringstream stream{std::string{bytes}};
            const TableCheck check = check_table(stream, Table{kind, NimField{6}});
            expect(check.compared > 0 && check.wrong <= check.compared, "a check compares something");
        });
    }
}

void fuzz_position(std::string_view input) {
    constexpr std::uint64_t budget = 200;
    try_reading(input, [](std::string_view text) { return games::ternim(detail::read_heaps(text), 3, budget); });
    try_reading(input, [](std::string_view text) { return games::northcott(detail::read_pegs(text)); });
    try_reading(input, [](std::string_view text) { return games::corners(detail::read_coins(text), budget); });
    try_reading(input, [](std::string_view text) { return games::hackenbush(detail::read_edges(text), budget); });
    try_reading(input, [](std::string_view text) {
        const std::vector<games::Board> boards = detail::read_boards(text);
        const auto is_small = [](const games::Board& board) { return std::max(board.rows(), board.columns()) < 100; };
        if (!std::ranges::all_of(boards, is_small)) return;
        games::cram(boards, budget);
        games::domineering(boards, budget);
    });
}

void fuzz_shards(std::string_view input) {
    const auto merge = [](std::string_view text) { return merge_shards(cli::read_shards(text)); };
    try_reading(input, merge);
    // No mutation keeps a checksum right, so each line gets a new one to let it past that check.
    std::string resealed;
    std::istringstream lines{std::string{input}};
    for (std::string line; std::getline(lines, line);) {
        auto record = nlohmann::json::parse(line, nullptr, false);
        if (!record.is_object()) return;
        record["checksum"] = cli::shard_checksum(record);
        resealed += record.dump() + '\n';
    }
    try_reading(resealed, merge);
}

} // namespace

void fuzz(std::string_view target, std::string_view input) {
    if (target == "label") return try_reading(input, read_label);
    if (target == "expression") return fuzz_expression(input);
    if (target == "ordinal") return fuzz_ordinals(input);
    if (target == "field") return try_reading(input, read_field_name);
    if (target == "table") return fuzz_table(input);
    if (target == "position") return fuzz_position(input);
    expect(target == "shard", "the target is known");
    fuzz_shards(input);
}

} // namespace nimbers::test
