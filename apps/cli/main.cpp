#include <cstdio>
#include <exception>
#include <new>

#include "arguments.hpp"
#include "invocation.hpp"
#include "process.hpp"

namespace tileloom::cli {
namespace {

Exit run(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const auto ended = [&](const Status& status) {
        return status ? Exit::done : invocation.fail(status.error());
    };
    if (arguments.command == Command::start) return ended(run_new(invocation));
    if (arguments.command == Command::learn) return ended(run_learn(invocation));
    if (arguments.command == Command::import) return ended(run_import(invocation));
    if (arguments.command == Command::merge) return ended(run_merge(invocation));
    if (arguments.command > Command::merge) return ended(run_on_map(invocation));
    if (arguments.command == Command::schema) {
        std::fputs((arguments.reference ? recipe_reference() : recipe_schema()).c_str(), stdout);
        return Exit::done;
    }
    return run_on_rules(invocation);
}

}  // namespace
}  // namespace tileloom::cli

int main(int argc, char** argv) {
    using namespace tileloom::cli;
    Exit status = Exit::bad_input;
    try {
        finish_interrupted_run({argv, static_cast<std::size_t>(argc)});
        auto arguments = parse_arguments(argc, argv);
        if (arguments && arguments->command == Command::view) {
            launch_viewer({argv, static_cast<std::size_t>(argc)});
        } else if (arguments) {
            end_cleanly_on_interrupt(arguments->outputs);
            Invocation invocation(*std::move(arguments));
            status = run(invocation);
        } else {
            status = arguments.error();
        }
    } catch (const std::bad_alloc&) {
        std::fputs("error: out of memory\n  hint: try a smaller map or fewer threads\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    if (std::fflush(stdout) != 0) {
        std::perror("error: cannot write the result");
        status = Exit::bad_input;
    }
    return static_cast<int>(status);
}
