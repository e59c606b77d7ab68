#include "launch_viewer.hpp"

#include <fmt/core.h>

#include "platform/process.hpp"

namespace tileloom::cli {

Exit launch_viewer(std::span<char*> command_line) {
    std::filesystem::path self = platform::own_program();
    if (self.empty()) self = command_line.front();
    const std::string viewer = self.replace_filename("tileloom-viewer").string();
    const std::error_code failure = platform::become(viewer, command_line.subspan(1));
    if (failure == std::errc::no_such_file_or_directory) {
        fmt::print(stderr,
                   "error: the viewer was not built: there is no {}\n"
                   "  hint: \"scripts/run view FILE\" installs what it needs and builds it\n",
                   viewer);
    } else {
        fmt::print(stderr, "error: cannot start {}: {}\n", viewer, failure.message());
    }
    return Exit::bad_input;
}

}  // namespace tileloom::cli
