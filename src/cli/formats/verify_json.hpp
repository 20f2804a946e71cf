#pragma once

// The JSON that nimber verify writes, and the shard files that it reads back.

#include <nimbers/verify/shard.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers::cli {

/// One line. `line` is the identity's place in a batch.
std::string verification_json(const Verification& verification, std::optional<std::size_t> line = {});

/// One line: the shard's own verdict, what a merge needs, and a checksum of both.
std::string shard_json(const Shard& shard, const Verification& verification);

/// The shards in the text of a file, which are JSON objects one after another or in an array, laid out in any way.
/// Throws Error, with the line and the cause, if there is none or any is damaged.
std::vector<Shard> read_shards(std::string_view text);

} // namespace nimbers::cli
