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

void catch_unless_ignored(int number) {
    if (std::signal(number, on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
}

}  // namespace

std::stop_token catch_interrupts() {
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
#ifdef SIGHUP
    catch_unless_ignored(SIGHUP);
#endif
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
#endif
    return stop.get_token();
}

void pass_on_interrupt() {
    if (caught != 0) std::raise(caught);
}

}  // namespace tileloom::cli
