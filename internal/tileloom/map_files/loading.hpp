#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/files/disk/references.hpp>
#include <tileloom/files/json/fields.hpp>
#include <tileloom/formats/map_file.hpp>

namespace tileloom::formats {

/// A thread-safe cache of weak pointers: a part is found only while some map still uses it.
template <typename T>
class WeakCache {
public:
    std::shared_ptr<const T> find(const std::string& key) const {
        const std::scoped_lock lock(mutex_);
        const auto found = parts_.find(key);
        return found == parts_.end() ? nullptr : found->second.lock();
    }

    /// Returns the part that `key` has already, or else stores and returns `part`. Two loads may
    /// both make a part without waiting, and still end up sharing one.
    std::shared_ptr<const T> share(const std::string& key, std::shared_ptr<const T> part) {
        if (!part) return part;
        const std::scoped_lock lock(mutex_);
        std::weak_ptr<const T>& known = parts_[key];
        if (auto earlier = known.lock()) return earlier;
        known = part;
        return part;
    }

private:
    mutable std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const T>> parts_;
};

/// What the levels of one world have in common, when they are loaded one by one.
struct SharedParts {
    WeakCache<Image> images;
    WeakCache<Tileset> tilesets;
};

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
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;
    ~Loading() = default;

    const LoadOptions& options;
    std::shared_ptr<SharedParts> shared;  ///< Images and tilesets of related loads.
    json::Fault fault;
    std::vector<Diagnostic> warnings;
    References references{options.read, options.list, warnings};

    Result<SourceText> read_text(const std::filesystem::path& path) const;
    /// For a file that another refers to at `from`. `path` becomes its true spelling.
    Result<SourceText> read_text(std::string& path, const SourceLocation& from);

    /// Fills in the pixels, size and true path of `image`. Without `LoadOptions::images` the file
    /// is only measured. A bad file is an error only with `require_images`.
    Status load_image(ImageSource& image, const SourceLocation& from);
    /// For a picture that lies in the map file itself.
    Status decode_into(ImageSource& image, std::string_view bytes) const;

    /// Counts cells against `max_cells`.
    Status spend_cells(std::int64_t count);
    /// Counts what objects copy from templates, tiles and classes against `max_copied_bytes`.
    Status spend_on_copies(std::size_t bytes);

private:
    Status read_image_file(ImageSource& image, const SourceLocation& from);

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
