#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "support/files.hpp"

namespace tileloom::testing {

struct Ended {
    int status;
    std::string out;
    std::string err;
};

inline std::string word(const fs::path& path) {
    return "'" + path.string() + "'";
}

/// Runs commands as a user would, in a folder of its own.
class Shell : public ::testing::Test {
protected:
    /// $T is the program.
    Ended sh(const std::string& command) const {
        const std::string line = "cd " + word(folder.path()) + " && T=" + word(TILELOOM_PROGRAM) +
                                 " && export T && (" + command + ") >" + word(logs_ / "out") +
                                 " 2>" + word(logs_ / "err") + " </dev/null";
        const int status = std::system(line.c_str());
        return {WEXITSTATUS(status), contents_of(logs_ / "out"), contents_of(logs_ / "err")};
    }

    Ended tileloom(const std::string& arguments) const { return sh("\"$T\" " + arguments); }

    ::testing::AssertionResult generates(const std::string& arguments) const {
        const Ended ended = tileloom("generate " + arguments);
        if (ended.status == 0 && ended.out.empty()) return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << "exit " << ended.status << "\n"
                                             << ended.out << ended.err;
    }

    Scratch folder;

private:
    Scratch logs_;
};

}  // namespace tileloom::testing
