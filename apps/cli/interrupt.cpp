#include "interrupt.hpp"

#include <csignal>

namespace tileloom::cli {
namespace {

std::stop_source stop;
volatile std::sig_atomic_t caught = 0;

void on_signal(int number) {
    std::signal(number, SIG_DFL);
    caught = number;
    // Only an atomic store, since nothing registers a stop callback.
    stop.request_stop();
}

}  // namespace

std::stop_token catch_interrupts() {
    for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
        if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
    }
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
#endif
    return stop.get_token();
}

void pass_on_interrupt() {
    if (caught != 0) std::raise(caught);
}

}  // namespace tileloom::cli
