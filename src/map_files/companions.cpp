#include <tileloom/map_files/companions.hpp>

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/disk/seal.hpp>
#include <tileloom/formats/map_file.hpp>

namespace tileloom::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bytes_examined = std::size_t{1} << 30;

/// One spelling for each file, also where the file system ignores case.
std::string key_of(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored);
    return lower_case(
        to_utf8(fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename()));
}

fs::path with_number(const fs::path& path, int number) {
    if (number == 1) return path;
    return path.parent_path() / path_from_utf8(fmt::format("{}-{}{}", to_utf8(path.stem()), number,
                                                           to_utf8(path.extension())));
}

fs::path folder_of(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// The names of the TMX files that a world lists, without their folders.
std::set<std::string> levels_named_in(const fs::path& file) {
    const std::string extension = ".tmx";
    std::set<std::string> names;
    const auto text = read_file(file, most_bytes_examined);
    if (!text) return names;
    const std::string ending = extension + '"';
    for (std::size_t at = text->find(ending); at != std::string::npos;
         at = text->find(ending, at + 1)) {
        const std::size_t start = text->find_last_of("\"/\\", at) + 1;
        names.insert(text->substr(start, at + extension.size() - start));
    }
    return names;
}

std::set<std::string> levels_only_of(const fs::path& world) {
    std::set<std::string> names = levels_named_in(world);
    std::error_code error;
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(
             folder_of(world), fs::directory_options::skip_permission_denied, error);
         !error && !names.empty() && entry != end(entry); entry.increment(error)) {
        if (extension_of(*entry) != ".world" || fs::equivalent(*entry, world, ignored)) continue;
        for (const std::string& name : levels_named_in(*entry)) names.erase(name);
    }
    return error ? std::set<std::string>() : names;
}

bool is_used_in_its_folder(const fs::path& picture) {
    std::vector<std::string> users = map_extensions();
    std::erase(users, ".csv");
    users.insert(users.end(), {".xml", ".yaml", ".yml"});
    const auto names = list_entries(folder_of(picture));
    return !names || std::ranges::any_of(*names, [&](const std::string& name) {
        const fs::path file = folder_of(picture) / path_from_utf8(name);
        if (std::ranges::count(users, extension_of(file)) == 0) return false;
        const auto text = read_file(file, most_bytes_examined);
        return text && text->find(to_utf8(picture.filename())) != std::string::npos;
    });
}

/// Judged by its start, since a table may be huge.
bool is_table_of_tiles(const fs::path& file) {
    std::string start(std::size_t{1} << 16, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return false;
    stream.read(start.data(), std::ssize(start));
    start.resize(static_cast<std::size_t>(stream.gcount()));
    return start.find_first_not_of("0123456789,-\r\n") == std::string::npos;
}

}  // namespace

void Companions::reserve(const Path& path) {
    taken_.try_emplace(key_of(path));
}

void Companions::keep(const Path& path) {
    kept_.insert(key_of(path));
}

Result<fs::path> Companions::save(const Path& wanted, const Writer& write) {
    return place(wanted, write, nullptr);
}

Result<fs::path> Companions::save_level(const Path& wanted, const Path& world,
                                        const Writer& write) {
    return place(wanted, write, [&](const Path& old) {
        const auto [levels, is_new] = own_levels_.try_emplace(world);
        if (is_new) levels->second = levels_only_of(world);
        return levels->second.contains(to_utf8(old.filename()));
    });
}

Result<fs::path> Companions::replace(const Path& path, const Writer& write) {
    if (!taken_.try_emplace(key_of(path)).second) return save(path, write);
    const auto sink = open_(path);
    if (const Status written = sink ? write(*sink) : sink.error(); !written) return written.error();
    return path;
}

Result<fs::path> Companions::save_preview(const Path& wanted, const Writer& write) {
    return place(wanted, write, std::not_fn(is_used_in_its_folder));
}

bool Companions::may_go_to(const Path& path, const std::string& bytes,
                           const Test& is_unneeded) const {
    const bool is_kept = kept_.contains(key_of(path));
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(path, ignored))) return !is_kept;
    const auto old = read_file(path, is_unneeded ? most_bytes_examined : bytes.size());
    if (!old) return false;
    return *old == bytes || (is_unneeded && !is_kept && !fs::is_symlink(path, ignored) &&
                             is_sealed(*old) && is_unneeded(path));
}

Result<fs::path> Companions::place(const Path& wanted, const Writer& write,
                                   const Test& is_unneeded) {
    std::string bytes;
    const Status made = write([&](std::string_view more) {
        bytes += more;
        return Status();
    });
    if (!made) return made.error();
    if (is_unneeded) bytes = sealed(std::move(bytes));

    bool was_in_the_way = false;
    for (int number = 1;; ++number) {
        const Path path = with_number(wanted, number);
        if (const auto earlier = taken_.find(key_of(path)); earlier != taken_.end()) {
            if (earlier->second && earlier->second->bytes == bytes) return earlier->second->path;
            continue;
        }
        if (!may_go_to(path, bytes, is_unneeded)) {
            was_in_the_way = true;
            continue;
        }
        const auto sink = open_(path);
        if (const Status written = sink ? (*sink)(bytes) : sink.error(); !written)
            return written.error();
        // A world may not list one file twice, so equal levels are not shared.
        std::optional<Written>& shared = taken_[key_of(path)];
        if (!is_unneeded) shared = Written{path, std::move(bytes)};
        if (was_in_the_way) renamed_.emplace_back(wanted, path);
        return path;
    }
}

Result<ByteSink> Companions::open_table(const Path& path) {
    const auto refusal = [&](const std::string& cause) {
        return Error(ErrorCode::invalid_input, "a layer's table would replace " + cause,
                     "move that file, or choose another name for the output", {to_utf8(path)});
    };
    if (kept_.contains(key_of(path)) || !taken_.try_emplace(key_of(path)).second)
        return refusal("an input, or another output");
    std::error_code ignored;
    if (fs::is_regular_file(fs::symlink_status(path, ignored)) && !is_table_of_tiles(path))
        return refusal("a file that is no table of tiles");
    return open_(path);
}

}  // namespace tileloom::formats
