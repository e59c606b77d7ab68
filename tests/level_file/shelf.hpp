#pragma once

#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/formats/images.hpp>
#include <tileloom/formats/level_file.hpp>
#include <tileloom/world/world_runtime.hpp>

#include "support/files.hpp"

namespace tileloom::testing {

using Paths = std::vector<std::string>;
using Neighbours = std::vector<LevelInfo::Neighbour>;

/// Files in memory, with a record of which are read.
class Shelf : public ::testing::Test {
public:
    std::map<std::string, std::string> files;
    std::function<void(const std::string&)> before_read;

    Result<std::vector<std::shared_ptr<LevelProvider>>> try_open(const std::string& path,
                                                                 LevelFileOptions options = {}) {
        options.read = [this](const fs::path& file, std::size_t) { return read(to_utf8(file)); };
        options.list = [this](const fs::path& folder) { return names_in(folder); };
        return open_levels_by_world(path, options);
    }

    std::shared_ptr<LevelProvider> open(const std::string& path,
                                        const LevelFileOptions& options = {}) {
        const auto worlds = try_open(path, options);
        EXPECT_TRUE(worlds) << to_string(worlds.error());
        return worlds->front();
    }

    /// Since the last call.
    Paths take_reads() { return std::exchange(reads_, {}); }

private:
    Result<std::string> read(const std::string& path) {
        if (before_read) before_read(path);
        const std::scoped_lock lock(mutex_);
        reads_.push_back(path);
        const auto found = files.find(path);
        if (found == files.end()) return Error(ErrorCode::io, "not there", "", {path});
        return found->second;
    }

    Paths names_in(const fs::path& folder) const {
        Paths names;
        for (const auto& [path, bytes] : files) {
            if (fs::path(path).parent_path() == folder)
                names.push_back(fs::path(path).filename().string());
        }
        return names;
    }

    std::mutex mutex_;
    Paths reads_;
};

inline std::string blank_png(Size size) {
    std::string bytes;
    EXPECT_TRUE(write_png(Image(size), [&](std::string_view part) {
        bytes += part;
        return Status();
    }));
    return bytes;
}

inline const Map& map_of(WorldRuntime& world, std::string_view id) {
    const auto level = world.load(id);
    EXPECT_TRUE(level) << to_string(level.error());
    return *(*level)->map();
}

inline std::shared_ptr<const Image> pixels_of(const Map& map) {
    return map.tilesets()[0]->settings().sheet->pixels;
}

template <typename T>
std::string error_in(const Result<T>& result) {
    return result ? "no error" : to_string(result.error());
}

}  // namespace tileloom::testing
