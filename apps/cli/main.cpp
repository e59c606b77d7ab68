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
        status = arguments ? run(*std::move(arguments), catch_interrupts()) : arguments.error();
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
