#include <tileloom/store/journals.hpp>

#include <algorithm>
#include <array>
#include <fstream>

#include <sqlite3.h>

#include <tileloom/formats/world_file.hpp>

namespace tileloom::store {
namespace {

namespace fs = std::filesystem;

constexpr std::array journal_suffixes{"-journal", "-wal", "-shm"};

/// SQLite follows links to the database first.
fs::path journal_of(const fs::path& world, const char* suffix) {
    std::error_code failure;
    const fs::path real = fs::weakly_canonical(world, failure);
    return fs::path(failure ? world : real).concat(suffix);
}

/// After a transaction over several databases, SQLite deletes the file that the journal names,
/// wherever that is. Such a journal ends with this mark.
bool names_another_file(const fs::path& journal) {
    constexpr std::string_view mark = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
    std::string end(mark.size(), '\0');
    std::ifstream stream(journal, std::ios::binary);
    stream.seekg(-std::ssize(end), std::ios::end).read(end.data(), std::ssize(end));
    return end == mark;
}

}  // namespace

bool has_journal(const fs::path& world) {
    return std::ranges::any_of(journal_suffixes, [&](const char* suffix) {
        std::error_code ignored;
        return fs::exists(fs::symlink_status(journal_of(world, suffix), ignored));
    });
}

void remove_journals(const fs::path& world) {
    std::error_code ignored;
    for (const char* suffix : journal_suffixes) fs::remove(journal_of(world, suffix), ignored);
}

Status check_journals(const fs::path& world) {
    for (const char* suffix : journal_suffixes) {
        const fs::path journal = journal_of(world, suffix);
        std::error_code ignored;
        const fs::file_status status = fs::symlink_status(journal, ignored);
        if (fs::exists(status) && !fs::is_regular_file(status))
            return Error(ErrorCode::invalid_input, "the world's journal is not a plain file",
                         "move it away", {to_utf8(journal)});
    }
    const fs::path journal = journal_of(world, journal_suffixes[0]);
    if (!names_another_file(journal)) return {};
    return Error(ErrorCode::invalid_input, "the world's journal would have another file deleted",
                 "if your own program wrote it, open the world once with that or with sqlite3; "
                 "without the journal, the world may be damaged",
                 {to_utf8(journal)});
}

}  // namespace tileloom::store

void tileloom::roll_back_journal(const std::filesystem::path& world) {
    using namespace store;
    std::error_code ignored;
    if (!fs::exists(journal_of(world, journal_suffixes[0]), ignored) || !check_journals(world))
        return;
    sqlite3* connection = nullptr;
    const std::string name = to_utf8(fs::absolute(world, ignored));
    if (sqlite3_open_v2(name.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr) == SQLITE_OK) {
        // Any write takes the journal over, and the rollback then deletes it.
        sqlite3_exec(connection, "BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK", nullptr,
                     nullptr, nullptr);
    }
    sqlite3_close_v2(connection);
}
