#include <tileloom/formats/files.hpp>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>

namespace tileloom {

std::string extension_of(const std::filesystem::path& path) {
    return lower_case(to_utf8(path.extension()));
}

Result<std::vector<std::string>> list_entries(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
    for (; !error && entry != end(entry); entry.increment(error)) {
        std::error_code ignored;
        const std::string name = to_utf8(entry->path().filename());
        if (entry->is_regular_file(ignored)) names.push_back(name);
        if (entry->is_directory(ignored)) names.push_back(name + '/');
    }
    if (error)
        return Error(ErrorCode::io, "cannot list the folder: " + error.message(), {},
                     {to_utf8(folder)});
    std::ranges::sort(names);
    return names;
}

Result<std::string> read_file(const std::filesystem::path& path, std::size_t most_bytes) {
    std::error_code ignored;
    if (!std::filesystem::is_other(path, ignored)) return read_stream(path, most_bytes);
    return Error(ErrorCode::io, "cannot read the file: it is a pipe or a device", {},
                 {to_utf8(path)});
}

Result<std::string> read_stream(const std::filesystem::path& path, std::size_t most_bytes) {
    const SourceLocation where{to_utf8(path)};
    const auto unreadable = [&] {
        return Error(ErrorCode::io,
                     "cannot read the file: " + std::generic_category().message(errno), {}, where);
    };
    const Error too_large(
        ErrorCode::invalid_input,
        fmt::format("the file is larger than the limit of {} MiB", most_bytes >> 20), {}, where);
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown && size > most_bytes) return too_large;

    std::ifstream file(path, std::ios::binary);
    if (!file) return unreadable();
    // Read in steps, since a pipe has no size and may never end.
    constexpr std::size_t step = std::size_t{1} << 16;
    std::string bytes;
    if (!unknown) bytes.reserve(size + step);
    while (file) {
        const std::size_t before = bytes.size();
        bytes.resize(before + step);
        file.read(&bytes[before], step);
        bytes.resize(before + static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > most_bytes) return too_large;
    }
    if (file.bad()) return unreadable();
    return bytes;
}

}  // namespace tileloom
