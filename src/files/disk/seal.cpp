#include <tileloom/files/disk/seal.hpp>

#include <fmt/core.h>
#include <libdeflate.h>

#include "image/png_chunk.hpp"

namespace tileloom::formats {
namespace {

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

/// All that follows `body` in a sealed file. Its length depends only on the kind of file.
std::string ending_for(std::string_view body, bool in_png) {
    const std::string sum = fmt::format("{:08x}", libdeflate_crc32(0, body.data(), body.size()));
    if (!in_png) return "<!-- tileloom checksum " + sum + " -->\n";
    return png_chunk("tEXt", std::string("tileloom checksum") + '\0' + sum) + png_chunk("IEND", {});
}

}  // namespace

std::string sealed(std::string bytes) {
    if (is_png(bytes)) bytes.resize(bytes.size() - png_chunk("IEND", {}).size());
    bytes += ending_for(bytes, is_png(bytes));
    return bytes;
}

bool is_sealed(std::string_view bytes) {
    const std::size_t length = ending_for({}, is_png(bytes)).size();
    return bytes.size() > length &&
           bytes.ends_with(ending_for(bytes.substr(0, bytes.size() - length), is_png(bytes)));
}

}  // namespace tileloom::formats
