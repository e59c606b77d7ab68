#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "encodings.hpp"

namespace tileloom::platform {

std::optional<std::string> decode_to_utf8(const std::string& encoding, std::string bytes) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};

    std::string text;
    char* in = bytes.data();
    std::size_t in_left = bytes.size();
    bool damaged = false;
    while (in_left > 0 && !damaged) {
        std::array<char, 4096> piece{};
        char* out = piece.data();
        std::size_t out_left = piece.size();
        damaged = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
        text.append(piece.data(), out);
    }
    iconv_close(converter);
    if (damaged) return {};
    return text;
}

}  // namespace tileloom::platform
