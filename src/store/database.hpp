#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include <tileloom/core/result.hpp>

struct sqlite3;
struct sqlite3_stmt;

namespace tileloom::store {

/// The longest blob, packed or not.
inline constexpr int most_blob_bytes = 1 << 26;

struct Blob {
    std::string_view bytes;
};

using Argument = std::variant<std::int64_t, std::string_view, Blob>;

/// A row of a result, valid only during the call that `Database::run` passes it to.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    std::int64_t integer(int column) const;
    /// Truncates to 32 bits, should a damaged file hold a larger number.
    std::int32_t coordinate(int column) const { return static_cast<std::int32_t>(integer(column)); }
    /// Of a text or a blob.
    std::string_view bytes(int column) const;

private:
    sqlite3_stmt* statement_;
};

/// One SQLite connection, for one thread at a time. Its errors name the file.
class Database {
public:
    static Result<Database> open(const std::filesystem::path& path, bool create);
    /// A copy of those bytes, or an empty database, which errors call `name`.
    static Result<Database> open_in_memory(std::string_view bytes, std::filesystem::path name);

    const std::filesystem::path& path() const { return path_; }
    Error fault(std::string cause, std::string remedy = {}) const;
    Error damage(std::string_view part) const;

    /// Runs one statement, which is prepared once. It stops at the first row that `visit` fails on.
    Status run(const char* sql, std::initializer_list<Argument> arguments = {},
               const std::function<Status(Row)>& visit = {});
    /// The first column of the last row, or 0 if there is none.
    Result<std::int64_t> integer(const char* sql, std::initializer_list<Argument> arguments = {});
    Status run_script(const std::string& sql);

    /// As a file would hold them.
    Result<std::string> bytes();

    /// Each runs `work` in a transaction, which is undone if it fails or throws.
    Status read(const std::function<Status()>& work) { return transact("BEGIN", work); }
    /// With a weaker lock, a large write would wait anew for a reader at each page that it spills.
    Status write(const std::function<Status()>& work) { return transact("BEGIN EXCLUSIVE", work); }

private:
    struct Closer {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    explicit Database(std::filesystem::path path) : path_(std::move(path)) {}

    Status configure();
    Error io_fault(std::string cause, std::string remedy = {}) const;
    Error last_error() const;
    Status transact(const char* begin, const std::function<Status()>& work);
    void roll_back();

    std::filesystem::path path_;
    std::unique_ptr<sqlite3, Closer> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>, std::less<>> statements_;
};

}  // namespace tileloom::store
