#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/formats/files.hpp>

namespace tileloom::formats {

/// Writes the files that go beside an output under names that the user did not choose.
///
/// Each `save` returns the path that the file got: the wanted one if that is free, holds the same
/// bytes or may be replaced, and otherwise the first such of "NAME-2.png", "NAME-3.png" and so on.
class Companions {
public:
    using Path = std::filesystem::path;
    using Writer = std::function<Status(const ByteSink&)>;

    explicit Companions(FileOpener open) : open_(std::move(open)) {}

    /// Of an output, which no companion may be named as.
    void reserve(const Path& path);
    /// Of an input, which never gets other bytes, even if it is missing.
    void keep(const Path& path);

    /// For an image, or anything else that a map refers to. It replaces nothing, since a map in any
    /// other folder may have come to refer to the old one.
    Result<Path> save(const Path& wanted, const Writer& write);
    /// For a TMX file that `world` lists. It replaces a level that we wrote, that nobody has
    /// edited, and that the old `world` lists but no other world in or below its folder.
    Result<Path> save_level(const Path& wanted, const Path& world, const Writer& write);
    /// For a file that is a part of the output being replaced, as a level is of an LDtk project.
    Result<Path> replace(const Path& path, const Writer& write);
    /// For a PNG that is only to be looked at. It replaces one that we wrote, that nobody has
    /// edited, and that no map or tileset in its folder uses.
    Result<Path> save_preview(const Path& wanted, const Writer& write);
    /// For the CSV of one layer, whose name is fixed. Fails if a file there is no such table.
    Result<ByteSink> open_table(const Path& path);

    /// The wanted and the given path, where a file on the disk made them differ.
    const std::vector<std::pair<Path, Path>>& renamed() const { return renamed_; }

private:
    using Test = std::function<bool(const Path&)>;
    struct Written {
        Path path;
        std::string bytes;
    };

    bool may_go_to(const Path& path, const std::string& bytes, const Test& is_unneeded) const;
    /// With `is_unneeded`, the file is sealed, and may replace a sealed one that passes the test.
    Result<Path> place(const Path& wanted, const Writer& write, const Test& is_unneeded);

    FileOpener open_;
    std::set<std::string> kept_;
    /// With the file, if a later output may share it.
    std::map<std::string, std::optional<Written>> taken_;
    std::map<Path, std::set<std::string>> own_levels_;  ///< By world, the names that only it lists.
    std::vector<std::pair<Path, Path>> renamed_;
};

}  // namespace tileloom::formats
