#pragma once

#include <filesystem>

#include <tileloom/core/result.hpp>

// The files that SQLite keeps beside a database, and replays into it on opening.
namespace tileloom::store {

bool has_journal(const std::filesystem::path& world);
/// Only for a world that is being thrown away.
void remove_journals(const std::filesystem::path& world);

/// Refuses a journal of a kind that Tileloom never writes: replaying it could delete another file.
Status check_journals(const std::filesystem::path& world);

}  // namespace tileloom::store
