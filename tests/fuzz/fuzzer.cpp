// libFuzzer's way in. scripts/fuzz names the target.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const char* const target = std::getenv("FUZZ_TARGET");
    const std::string broken = tileloom::testing::try_input(
        target ? target : "tiled", {reinterpret_cast<const char*>(bytes), size});
    if (broken.empty()) return 0;
    std::cerr << "broken promise: " << broken << '\n';
    std::abort();
}
