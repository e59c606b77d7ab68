#include <tileloom/files/disk/references.hpp>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/paths.hpp>
#include <tileloom/files/text/regex.hpp>

namespace tileloom::formats {
namespace {

/// A longer path is not searched for, since each of its folders would be listed.
constexpr std::ptrdiff_t most_searched_folders = 64;

/// Its ASCII characters, in lower case.
std::string letters_of(std::string name) {
    std::erase_if(name, [](unsigned char byte) { return byte >= 0x80; });
    return lower_case(std::move(name));
}

bool starts_with_drive(std::string_view path) {
    return path.size() > 2 && path.substr(1).starts_with(":/");
}

/// The drive, server, user's folder or volume that an absolute path starts with, and its slash.
/// Empty for any other path.
std::string owner_folder_of(const std::string& path) {
    constexpr std::array<std::string_view, 7> with_owners{
        "//", "/home/", "/Users/", "/mnt/", "/media/", "/Volumes/", "/"};
    if (starts_with_drive(path)) return path.substr(0, 3);
    for (const std::string_view start : with_owners) {
        if (path.starts_with(start)) return path.substr(0, path.find('/', start.size()) + 1);
    }
    return {};
}

std::string quoted_from(const std::filesystem::path& folder, const std::filesystem::path& path) {
    return in_quotes(to_utf8(path.lexically_proximate(folder.lexically_normal())));
}

}  // namespace

FolderLister lister_for(const FileReader& read, const FolderLister& list) {
    if (list) return list;
    const auto* function = read.target<decltype(&read_file)>();
    return function != nullptr && *function == &read_file ? list_entries : FolderLister();
}

Result<std::string> References::read(std::string& path, std::size_t most_bytes,
                                     const SourceLocation& from) {
    const std::filesystem::path given = path_from_utf8(path);
    auto bytes = read_(given, most_bytes);
    if (bytes || bytes.error().code != ErrorCode::io) return bytes;

    std::vector<std::filesystem::path> found;
    if (!is_foreign_path(path) && std::ranges::count(path, '/') <= most_searched_folders)
        found = spellings_of(given, false);
    if (found.empty()) return explain_missing(bytes.error(), path, from);
    if (std::ranges::count(found, given) > 0) return bytes;

    const std::filesystem::path folder = path_from_utf8(from.file).parent_path();
    std::vector<std::string> names;
    names.reserve(found.size());
    for (const auto& spelling : found) names.push_back(quoted_from(folder, spelling));
    if (found.size() > 1) {
        return Error(ErrorCode::io,
                     fmt::format("there is no such file, and {} differ from it only in letter case",
                                 list_words(names)),
                     "spell the path as the one that you mean", {path});
    }
    if (warned_of_.insert(path).second) {
        warnings_->push_back(
            {.where = from,
             .message = fmt::format("{} was found as {}, in other letter case",
                                    quoted_from(folder, given), names.front()),
             .hint = "spell it as the file is, or other programs will miss it on Linux and the web",
             .severity = Severity::warning});
    }
    path = to_utf8(found.front());
    return read_(found.front(), most_bytes);
}

const std::vector<std::string>* References::names_in(const std::filesystem::path& folder) {
    const Listing* listing = listing_of(folder);
    return listing ? &listing->names : nullptr;
}

const References::Listing* References::listing_of(const std::filesystem::path& folder) {
    if (!list_) return nullptr;
    const auto [known, is_new] = listings_.try_emplace(folder);
    std::optional<Listing>& listing = known->second;
    if (!is_new) return listing ? &*listing : nullptr;

    auto names = list_(folder);
    if (!names) return nullptr;
    listing = Listing{*std::move(names), {}};
    for (std::size_t index = 0; index < listing->names.size(); ++index)
        listing->by_letters.emplace(letters_of(listing->names[index]), index);
    return &*listing;
}

std::vector<std::filesystem::path> References::spellings_of(const std::filesystem::path& path,
                                                            bool is_folder) {
    if (!path.has_filename() || path.filename() == "..") return {path};
    const std::string wanted = to_utf8(path.filename()) + (is_folder ? "/" : "");
    std::vector<std::filesystem::path> found;
    const auto search = [&](const std::filesystem::path& folder) {
        const Listing* listing = listing_of(folder);
        if (!listing) return;
        for (auto [entry, end] = listing->by_letters.equal_range(letters_of(wanted)); entry != end;
             ++entry) {
            const std::string& name = listing->names[entry->second];
            if (equal_ignoring_case(wanted, name))
                found.push_back(folder / path_from_utf8(name.substr(0, name.find('/'))));
        }
    };
    search(path.parent_path());
    if (!found.empty() && !is_folder) return found;
    for (const auto& folder : spellings_of(path.parent_path(), true)) {
        if (folder != path.parent_path()) search(folder);
    }
    return found;
}

bool References::is_of_another_machine(const std::string& path, const SourceLocation& from) {
    const std::string owner = owner_folder_of(path);
    return !owner.empty() && !from.file.starts_with(owner) &&
           listing_of(path_from_utf8(owner)) == nullptr;
}

Error References::explain_missing(Error error, const std::string& path,
                                  const SourceLocation& from) {
    const std::filesystem::path whole = path_from_utf8(path);
    const std::vector<std::filesystem::path> parts(whole.begin(), whole.end());
    if (parts.empty() || from.file.empty()) return error;
    const std::filesystem::path user = path_from_utf8(from.file);
    const std::string user_name = in_quotes(to_utf8(user.filename()));
    if (is_of_another_machine(path, from)) {
        error.message = "cannot read the file: its path is of another machine";
        error.hint = fmt::format("put {} beside {}, and refer to it there",
                                 in_quotes(to_utf8(parts.back())), user_name);
    }
    // The longest end of the path that leads to a file from the user's folder.
    constexpr std::size_t most_parts = 4;
    std::filesystem::path tail;
    for (std::size_t count = 1; count <= std::min(parts.size(), most_parts); ++count) {
        const std::filesystem::path& part = parts[parts.size() - count];
        if (part.empty() || part == ".." || part.has_root_path()) break;
        tail = tail.empty() ? part : part / tail;
        const auto found = spellings_of((user.parent_path() / tail).lexically_normal(), false);
        if (found.empty()) continue;
        error.hint = fmt::format("{} lies beside {}; refer to that instead",
                                 quoted_from(user.parent_path(), found.front()), user_name);
    }
    return error;
}

}  // namespace tileloom::formats
