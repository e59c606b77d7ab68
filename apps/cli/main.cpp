#include <cstdio>
#include <exception>
#include <new>

#include "arguments.hpp"
#include "commands.hpp"
#include "interrupt.hpp"

int main(int argc, char** argv) {
    using namespace tileloom::cli;
    Exit status = Exit::bad_input;
    try {
        auto arguments = parse_arguments(argc, argv);
        if (arguments) {
            Invocation invocation(*std::move(arguments), catch_interrupts());
            const bool takes_rules = invocation.arguments.command <= Command::check;
            status = takes_rules ? run_on_rules(invocation) : run_on_map(invocation);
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
    pass_on_interrupt();
    return static_cast<int>(status);
}
