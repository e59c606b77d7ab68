#pragma once

#include <map>

#include <tileloom/tools/map_input.hpp>
#include <tileloom/tools/output_batch.hpp>

#include "support/files.hpp"

namespace tileloom::testing {

/// Files that lie only in memory, as a browser's do. They start as those of the cave example.
class InMemory : public ::testing::Test {
protected:
    void SetUp() override {
        for (const char* name : {"cave.tmx", "cave.tsx", "tiles.png"})
            files[root / name] = contents_of(example("dig") / name);
    }
    void TearDown() override { EXPECT_TRUE(empty_folder_.names().empty()); }

    template <typename T, typename E>
    static T taken(Result<T, E> result) {
        if (!result) throw std::runtime_error(to_string(result.error()));
        return *std::move(result);
    }

    MapInput opened(const std::string& name) const {
        return taken(open_maps(root / name, {{.read = read}}));
    }

private:
    Scratch empty_folder_;

protected:
    const fs::path root = empty_folder_.path();
    std::map<fs::path, std::string> files;
    const FileReader read = [this](const fs::path& path, std::size_t) -> Result<std::string> {
        const auto found = files.find(path.lexically_normal());
        if (found != files.end()) return found->second;
        return Error(ErrorCode::io, "there is no such file", {}, {to_utf8(path)});
    };
    const FileOpener open = [this](const fs::path& path) -> Result<ByteSink> {
        return ByteSink([&file = files[path] = ""](std::string_view bytes) {
            file += bytes;
            return Status();
        });
    };
};

}  // namespace tileloom::testing
