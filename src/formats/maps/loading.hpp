#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/formats/map_file.hpp>

#include "json/fields.hpp"
#include "maps/shared_parts.hpp"

namespace tileloom::formats {

/// What the readers of one load share.
class Loading {
public:
    static constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
    /// In all the layers of one load, so that a small file cannot ask for endless memory.
    static constexpr std::int64_t max_cells = std::int64_t{1} << 28;
    static constexpr std::size_t max_copied_bytes = std::size_t{1} << 29;

    explicit Loading(const LoadOptions& load_options,
                     std::shared_ptr<SharedParts> parts = std::make_shared<SharedParts>())
        : options(load_options), shared(std::move(parts)) {}

    const LoadOptions& options;
    std::shared_ptr<SharedParts> shared;  ///< With other loads that have the same options.
    json::Fault fault;
    std::vector<Diagnostic> warnings;

    Result<SourceText> read_text(const std::filesystem::path& path) const;

    /// Gives it its pixels and its true size. When images are not wanted, it only tries to
    /// measure the file. It fails only if they are required.
    Status load_image(ImageSource& image);
    /// For a picture that lies in the map file itself.
    Status load_image(ImageSource& image, std::string_view bytes) const;

    /// Counts cells against `max_cells`.
    Status spend_cells(std::int64_t count);
    /// Counts what objects copy from templates and tiles against `max_copied_bytes`.
    Status spend_on_copies(std::size_t bytes);

private:
    Status read_image_file(ImageSource& image) const;

    std::map<std::string, ImageSource> images_;
    std::int64_t cells_ = 0;
    std::size_t copied_bytes_ = 0;
};

/// A path that `file` refers to, as `ImageSource::path` wants it. Backslashes count as slashes.
std::string resolve_path(const SourceText& file, std::string reference);

/// For `LoadOptions::level`, when none of `names` matches.
Error no_such_level(const SourceText& file, std::string_view wanted,
                    const std::vector<std::string>& names);

}  // namespace tileloom::formats
