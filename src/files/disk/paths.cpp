#include <tileloom/files/disk/paths.hpp>

#include <tileloom/formats/files.hpp>

namespace tileloom::formats {

namespace fs = std::filesystem;

bool is_foreign_path(std::string_view path) {
    if (path.starts_with("//")) return true;
    const std::size_t colon = path.find(':');
    if (colon == std::string_view::npos || path.find('/') < colon) return false;
    return path.substr(colon).starts_with(":/") || path.starts_with("ext:");
}

/// Editors resolve ".." as text and the system follows links. Where the two would disagree, only
/// an absolute path suits both.
std::string path_from(const fs::path& folder, std::string_view path) {
    if (path.empty() || is_foreign_path(path)) return std::string(path);
    std::error_code error;
    const fs::path from = fs::absolute(folder.empty() ? "." : folder, error);
    const fs::path to = fs::absolute(path_from_utf8(path), error);
    const fs::path as_text = to.lexically_normal().lexically_proximate(from.lexically_normal());
    if (fs::weakly_canonical(from / as_text, error) == fs::weakly_canonical(to, error)) {
        // Tiled takes "name:rest" for a URL.
        const bool like_url =
            as_text.is_relative() && to_utf8(as_text).find(':') != std::string::npos;
        return (like_url ? "./" : "") + to_utf8(as_text);
    }
    return to_utf8(fs::weakly_canonical(to, error));
}

bool lies_in(const fs::path& file, const fs::path& folder) {
    std::error_code unknown;
    const fs::path way =
        fs::absolute(file, unknown)
            .lexically_normal()
            .lexically_relative(fs::absolute(folder / ".", unknown).lexically_normal());
    return !way.empty() && *way.begin() != "..";
}

}  // namespace tileloom::formats
