#include "database.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include <fmt/core.h>
#include <sqlite3.h>

#include <tileloom/core/at_exit.hpp>
#include <tileloom/formats/world_file.hpp>
#include <tileloom/store/journals.hpp>

namespace tileloom::store {
namespace {

// From SQLite's file format.
constexpr std::size_t header_size = 100;
constexpr std::array<std::size_t, 2> journal_mode_bytes{18, 19};
constexpr unsigned char rollback_mode = 1;
constexpr unsigned char wal_mode = 2;

int bind_argument(sqlite3_stmt* statement, int place, const Argument& argument) {
    if (const auto* integer = std::get_if<std::int64_t>(&argument))
        return sqlite3_bind_int64(statement, place, *integer);
    const auto* blob = std::get_if<Blob>(&argument);
    const std::string_view bytes = blob ? blob->bytes : std::get<std::string_view>(argument);
    // A null pointer would bind NULL.
    const char* data = bytes.empty() ? "" : bytes.data();
    return blob ? sqlite3_bind_blob64(statement, place, data, bytes.size(), SQLITE_STATIC)
                : sqlite3_bind_text64(statement, place, data, bytes.size(), SQLITE_STATIC,
                                      SQLITE_UTF8);
}

std::string why_not_opened(sqlite3* connection, const std::filesystem::path& path, bool create) {
    const std::error_code cause(sqlite3_system_errno(connection), std::system_category());
    std::error_code ignored;
    // When it cannot create the file, SQLite tries to read it, and reports only that failure.
    if (create && cause == std::errc::no_such_file_or_directory &&
        is_directory(path.parent_path(), ignored))
        return ": its folder cannot be written";
    return cause ? ": " + cause.message() : "";
}

}  // namespace

std::int64_t Row::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::string_view Row::bytes(int column) const {
    // As a blob, text would come in the file's encoding, which may be UTF-16.
    const void* data = sqlite3_column_type(statement_, column) == SQLITE_TEXT
                           ? sqlite3_column_text(statement_, column)
                           : sqlite3_column_blob(statement_, column);
    return {static_cast<const char*>(data),
            static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Closer::operator()(sqlite3* connection) const {
    sqlite3_close_v2(connection);
}

void Database::Closer::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Result<Database> Database::open(const std::filesystem::path& path, bool create) {
    Database database(path);
    // SQLite gives names such as ":memory:" and "file:x" other meanings, but not an absolute one.
    std::error_code failure;
    const std::filesystem::path absolute = std::filesystem::absolute(path, failure);
    if (failure || path.empty()) return database.fault("a world file needs a name");
    if (const Status checked = check_journals(path); !checked) return checked.error();
    roll_back_journal(path);

    sqlite3* connection = nullptr;
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    const int opened = sqlite3_open_v2(to_utf8(absolute).c_str(), &connection, flags, nullptr);
    database.connection_.reset(connection);
    if (opened == SQLITE_CANTOPEN)
        return database.io_fault("cannot open the world file" +
                                 why_not_opened(connection, absolute, create));
    if (opened != SQLITE_OK) return database.last_error();

    sqlite3_busy_timeout(connection, 5000);
    if (const Status set = database.configure(); !set) return set.error();
    // The rollback journal keeps a closed world in one file. EXTRA also syncs its removal, which
    // is the moment of commit. Without `fullfsync`, macOS would leave the pages in the disk's
    // cache.
    if (const Status set = database.run_script("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON");
        !set)
        return set.error();
    return database;
}

Result<Database> Database::open_in_memory(std::string_view bytes, std::filesystem::path name) {
    Database database(std::move(name));
    sqlite3* connection = nullptr;
    const int opened = sqlite3_open_v2(":memory:", &connection,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    database.connection_.reset(connection);
    if (opened != SQLITE_OK) return database.last_error();
    if (!bytes.empty()) {
        // SQLite would take a single byte for an empty database, and a header cut short for damage.
        if (bytes.size() < header_size) return database.fault("this is not a world file");
        auto* copy = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
        if (copy == nullptr) return database.io_fault("the world does not fit in memory");
        std::ranges::copy(bytes, copy);
        // Memory has no write-ahead log, which another tool may have chosen for the file.
        for (const std::size_t place : journal_mode_bytes)
            copy[place] = copy[place] == wal_mode ? rollback_mode : copy[place];
        if (sqlite3_deserialize(connection, "main", copy, std::ssize(bytes), std::ssize(bytes),
                                SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE) !=
            SQLITE_OK)
            return database.last_error();
    }
    if (const Status set = database.configure(); !set) return set.error();
    return database;
}

Status Database::configure() {
    sqlite3* connection = connection_.get();
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, most_blob_bytes);
    // Players share saves, and a view or a trigger in one could run for ever.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    // With the first two, a damaged page is an error as soon as it is read. The last is for
    // platforms with no folder for temporary files.
    return run_script(
        "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA temp_store = MEMORY");
}

Result<std::string> Database::bytes() {
    std::string bytes;
    const Status copied = read([&]() -> Status {
        // This takes the lock, which keeps another program from writing between two pages.
        if (Status locked = run("PRAGMA user_version"); !locked) return locked;
        sqlite3_int64 size = 0;
        const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> pages(
            sqlite3_serialize(connection_.get(), "main", &size, 0), sqlite3_free);
        if (!pages) return io_fault("a copy of the world does not fit in memory");
        bytes.assign(pages.get(), pages.get() + size);
        return {};
    });
    if (!copied) return copied.error();
    return bytes;
}

Error Database::fault(std::string cause, std::string remedy) const {
    return {ErrorCode::invalid_input, std::move(cause), std::move(remedy), {to_utf8(path_)}};
}

Error Database::damage(std::string_view part) const {
    return fault(fmt::format("the world file is damaged: {}", part),
                 "delete any -journal or -wal file beside it, and then restore it from a copy");
}

Error Database::io_fault(std::string cause, std::string remedy) const {
    return {ErrorCode::io, std::move(cause), std::move(remedy), {to_utf8(path_)}};
}

Error Database::last_error() const {
    const std::string cause = sqlite3_errmsg(connection_.get());
    switch (sqlite3_extended_errcode(connection_.get())) {
        case SQLITE_READONLY_DIRECTORY:
            return io_fault("the world file's folder is read-only, and its journal goes there");
        case SQLITE_READONLY_ROLLBACK:
            return io_fault("the world file is read-only, and its last save was interrupted",
                            "open it, with its -journal file, where both can be written");
        case SQLITE_READONLY_DBMOVED:
            return io_fault("the world file was moved or replaced while it was open",
                            "open it again");
        default: break;
    }
    if (cause.find("unsafe use of") != std::string::npos) {
        return fault("a table that was added to the world file is not allowed: " + cause,
                     "keep that function out of checks, indexes and generated columns");
    }
    switch (sqlite3_errcode(connection_.get())) {
        case SQLITE_NOTADB: return fault("this is not a world file");
        case SQLITE_TOOBIG: return fault("a part of the world is over 64 MiB");
        case SQLITE_CORRUPT:
        case SQLITE_ERROR: return damage(cause);
        case SQLITE_CANTOPEN: return io_fault("cannot open the world file's journal");
        case SQLITE_BUSY:
            return io_fault("the world file is in use", "close the other program that has it open");
        case SQLITE_FULL:
        case SQLITE_IOERR: return io_fault(cause, "is the disk full?");
        default: return io_fault(cause);
    }
}

Status Database::run(const char* sql, std::initializer_list<Argument> arguments,
                     const std::function<Status(Row)>& visit) {
    auto known = statements_.find(std::string_view(sql));
    if (known == statements_.end()) {
        sqlite3_stmt* prepared = nullptr;
        if (sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK)
            return last_error();
        known = statements_.try_emplace(sql, prepared).first;
    }
    sqlite3_stmt* statement = known->second.get();
    const AtExit reset([&] { sqlite3_reset(statement); });
    int place = 0;
    for (const Argument& argument : arguments) {
        if (bind_argument(statement, ++place, argument) != SQLITE_OK) return last_error();
    }
    int outcome = sqlite3_step(statement);
    for (; outcome == SQLITE_ROW; outcome = sqlite3_step(statement)) {
        if (Status visited = visit ? visit(Row(statement)) : Status(); !visited) return visited;
    }
    return outcome == SQLITE_DONE ? Status() : last_error();
}

Result<std::int64_t> Database::integer(const char* sql, std::initializer_list<Argument> arguments) {
    std::int64_t value = 0;
    const Status status = run(sql, arguments, [&](Row row) {
        value = row.integer(0);
        return Status();
    });
    if (!status) return status.error();
    return value;
}

Status Database::run_script(const std::string& sql) {
    const int outcome = sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr);
    return outcome == SQLITE_OK ? Status() : last_error();
}

Status Database::transact(const char* begin, const std::function<Status()>& work) {
    if (Status begun = run(begin); !begun) return begun;
    bool is_committed = false;
    const AtExit undo([&] {
        if (!is_committed) roll_back();
    });
    Status status = work();
    if (status) status = run("COMMIT");
    is_committed = status.has_value();
    return status;
}

void Database::roll_back() {
    // After some failures SQLite has ended the transaction already.
    if (sqlite3_get_autocommit(connection_.get()) == 0)
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    // After a failed write, only the next read replays the journal and makes the file whole.
    sqlite3_exec(connection_.get(), "PRAGMA user_version", nullptr, nullptr, nullptr);
}

}  // namespace tileloom::store
