#pragma once

// What the writer and the reader of shard files agree on. Files of every version must stay readable.

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <string>

namespace nimbers::cli {

inline constexpr int shard_format_version = 1;
/// A reader of version 1 would take parameters for variables of the field.
inline constexpr int shard_format_version_with_parameters = 2;

/// The CRC-64/XZ of a record without its checksum, written compactly with sorted keys: so its layout may change, and
/// its content may not.
inline std::string shard_checksum(nlohmann::json record) {
    record.erase("checksum");
    const std::string text = record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, UINT64_MAX, UINT64_MAX, true, true> crc;
    crc.process_bytes(text.data(), text.size());
    return fmt::format("{:016x}", crc.checksum());
}

} // namespace nimbers::cli
