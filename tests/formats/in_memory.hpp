#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>

#include <tileloom/formats/rules_file.hpp>

#include "support/files.hpp"

namespace tileloom::testing {

using MemoryFiles = std::map<std::string, std::string>;

inline FileReader reader_of(MemoryFiles files) {
    return [files = std::move(files)](const fs::path& path, std::size_t) -> Result<std::string> {
        const auto found = files.find(path.generic_string());
        if (found == files.end()) return Error(ErrorCode::io, "not there", "", {path.string()});
        return found->second;
    };
}

/// Loads the text as the file "set.txt", with any others beside it.
inline Result<RulesFile> load(const std::string& text, RulesOptions options = {},
                              MemoryFiles others = {}) {
    others["set.txt"] = text;
    options.read = reader_of(std::move(others));
    return RulesFile::load("set.txt", options);
}

inline TileModel model_of(const std::string& text, const RulesOptions& options = {}) {
    const auto file = load(text, options);
    EXPECT_TRUE(file) << to_string(file.error());
    return file->model();
}

inline std::string error_of(const std::string& text, const RulesOptions& options = {}) {
    const auto file = load(text, options);
    return file ? "no error" : to_string(file.error());
}

inline std::string joined(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + "\n";
    return text;
}

}  // namespace tileloom::testing
