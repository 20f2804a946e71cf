#include "cli/formats/verify_json.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/expression/field_name.hpp>

#include "cli/formats/verify_shard_format.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace nimbers::cli {
namespace {

[[noreturn]] void throw_damaged_shard(std::string_view cause) {
    throw Error{fmt::format("the shard is damaged: {}", cause)};
}

/// The length of the JSON object that starts the text. It refuses deep nesting, which the library would recurse on.
std::size_t shard_record_length(std::string_view text) {
    constexpr int deepest = 16;
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') in_string = !in_string;
        if (in_string) {
            if (c == '\\') ++i;
        } else if (c == '{' || c == '[') {
            if (++depth > deepest) throw_damaged_shard("it is nested too deeply");
        } else if ((c == '}' || c == ']') && --depth == 0) {
            return i + 1;
        }
    }
    throw_damaged_shard("it is cut off");
}

std::uint64_t shard_count_in(const nlohmann::json& value) {
    const auto count = detail::parse_decimal_word(value.get_ref<const std::string&>());
    if (!count) throw_damaged_shard(detail::quote(value.get<std::string>()) + " is not a count");
    return *count;
}

Shard read_shard_record(std::string_view text) try {
    const auto record = nlohmann::json::parse(text, nullptr, false);
    if (record.is_discarded()) throw_damaged_shard("it is not valid JSON");
    if (!record.contains("shard")) {
        throw Error{"this is not a shard, or it is damaged\na shard is the output of nimber verify --shard I/N --json"};
    }
    const nlohmann::json& part = record["shard"];
    if (const nlohmann::json& version = part.at("version");
        version != shard_format_version && version != shard_format_version_with_parameters) {
        if (!version.is_number_unsigned()) throw_damaged_shard("its version is not a number");
        throw Error{fmt::format("the shard has format version {}, and this nimber reads versions up to {}",
                                version.get<std::uint64_t>(), shard_format_version_with_parameters)};
    }
    if (record.at("checksum") != shard_checksum(record)) throw_damaged_shard("its checksum does not match its content");

    const nlohmann::json& field = part.contains("field_name") ? part.at("first_field") : record.at("field");
    Shard shard{record.at("identity").get<std::string>(), parse_field(field.get<std::string>()),
                record.at("assumptions").get<std::vector<std::string>>(), record.at("integers").get<bool>()};
    if (part.at("version") == shard_format_version_with_parameters) {
        shard.parameters = record.at("parameters").get<std::vector<std::string>>();
        shard.field_name = part.value("field_name", "");
    }
    shard.index = shard_count_in(part.at("index"));
    shard.count = shard_count_in(part.at("count"));
    if (!part.at("failure").is_null()) shard.failure = shard_count_in(part.at("failure"));
    shard.held = shard_count_in(part.at("held"));
    shard.left_out = shard_count_in(part.at("left_out"));
    shard.beyond_limit = shard_count_in(part.at("beyond_limit"));
    return shard;
} catch (const nlohmann::json::exception&) {
    throw_damaged_shard("an entry is missing or of the wrong type");
}

} // namespace

std::vector<Shard> read_shards(std::string_view text) {
    std::vector<Shard> shards;
    constexpr std::string_view between_records = " \t\r\n[],";
    for (std::size_t at = 0; (at = text.find_first_not_of(between_records, at)) != std::string_view::npos;) {
        try {
            if (text[at] != '{') {
                throw Error{"this is not JSON, so it is not a shard, or it is damaged\n"
                            "a shard is the output of nimber verify --shard I/N --json"};
            }
            const std::size_t length = shard_record_length(text.substr(at));
            shards.push_back(read_shard_record(text.substr(at, length)));
            at += length;
        } catch (const Error& error) {
            throw Error{fmt::format("line {}: {}", 1 + std::ranges::count(text.substr(0, at), '\n'), error.what())};
        }
    }
    if (shards.empty())
        throw Error{"it is empty, so its shard is missing\nthe job that wrote it may not have finished"};
    return shards;
}

} // namespace nimbers::cli
