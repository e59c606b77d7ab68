#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>
#include <string>

namespace tileloom::testing {

namespace fs = std::filesystem;

inline fs::path example(const std::string& name) {
    return fs::path(TILELOOM_SOURCE_DIR) / "examples" / name;
}

/// mxgmn's tile sets, which are not part of the project.
inline fs::path corpus(const std::string& name) {
    return fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus/wfc" / name;
}

/// The npm package, which `npm ci` installs.
inline fs::path blazin_package(const std::string& name) {
    return fs::path(TILELOOM_SOURCE_DIR) / "node_modules/blazinwfc" / name;
}

/// CI accepts only the reasons in tests/allowed-skips.txt, so a misspelt path fails it.
inline std::string why_missing(const fs::path& path) {
    const bool is_in_corpus = path.generic_string().find("shared/corpus") != std::string::npos;
    if (is_in_corpus && !fs::exists(TILELOOM_SOURCE_DIR "/../shared/corpus"))
        return "the corpus of ../shared is not there";
    return path.string() + " is not there";
}

#define SKIP_WITHOUT(path) \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << tileloom::testing::why_missing(path)

inline std::string contents_of(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

inline ::testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

/// A temporary folder that goes away with the test.
class Scratch {
public:
    Scratch()
        : path_(fs::temp_directory_path() /
                ("tileloom-test-" + std::to_string(std::random_device()()))) {
        fs::create_directory(path_);
    }
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const fs::path& path() const { return path_; }
    fs::path operator/(const std::string& name) const { return path_ / name; }

    void write(const std::string& name, const std::string& bytes) const {
        fs::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
    }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const auto& entry : fs::directory_iterator(path_))
            found.insert(entry.path().filename().string());
        return found;
    }

private:
    fs::path path_;
};

}  // namespace tileloom::testing
