#include "launch_viewer.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/core.h>

namespace tileloom::cli {

Exit launch_viewer(std::span<char*> command_line) {
    std::error_code unknown;
    std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", unknown);
    if (unknown) self = command_line.front();
    // A bare name is sought on the PATH, as this program was.
    std::string viewer = self.replace_filename("tileloom-viewer").string();

    std::vector<char*> words(command_line.begin(), command_line.end());
    words.front() = viewer.data();
    words.push_back(nullptr);
    execvp(viewer.c_str(), words.data());

    if (errno == ENOENT) {
        fmt::print(stderr,
                   "error: the viewer was not built: there is no {}\n"
                   "  hint: \"scripts/run view FILE\" installs what it needs and builds it\n",
                   viewer);
    } else {
        fmt::print(stderr, "error: cannot start {}: {}\n", viewer, std::strerror(errno));
    }
    return Exit::bad_input;
}

}  // namespace tileloom::cli
