#include "files.hpp"

#include <algorithm>

#include <deque>

namespace tileloom::c {

FileReader reader_of(const tileloom_options& options) {
    if (!options.reader.call) return read_file;
    return [reader = options.reader](const std::filesystem::path& path,
                                     std::size_t most_bytes) -> Result<std::string> {
        const std::string name = to_utf8(path.lexically_normal());
        std::size_t size = 0;
        const void* bytes = reader.call(reader.user, name.c_str(), &size);
        if (!bytes)
            return Error(ErrorCode::io, "cannot read the file: it was not found", {}, {name});
        if (size <= most_bytes) return std::string(static_cast<const char*>(bytes), size);
        return Error(
            ErrorCode::invalid_input,
            "the file is larger than the limit of " + std::to_string(most_bytes >> 20) + " MiB", {},
            {name});
    };
}

FolderLister lister_of(const tileloom_options& options) {
    if (!options.lister.call) return {};
    return [lister = options.lister](
               const std::filesystem::path& folder) -> Result<std::vector<std::string>> {
        std::string path = folder.empty() ? "." : to_utf8(folder.lexically_normal());
        if (!path.ends_with('/')) path += '/';
        std::size_t size = 0;
        const void* bytes = lister.call(lister.user, path.c_str(), &size);
        if (!bytes) return Error(ErrorCode::io, "cannot list the folder", {}, {path});
        std::vector<std::string> names;
        for (std::string_view lines(static_cast<const char*>(bytes), size); !lines.empty();) {
            const std::string_view name = lines.substr(0, lines.find('\n'));
            if (!name.empty()) names.emplace_back(name);
            lines.remove_prefix(std::min(name.size() + 1, lines.size()));
        }
        std::ranges::sort(names);
        return names;
    };
}

Status save_files(const tileloom_options& options,
                  [[maybe_unused]] const std::filesystem::path& main,
                  const std::function<Status(const FileOpener&)>& write) {
#if TILELOOM_HAS_FILES
    if (!options.writer.call) {
        OutputFiles files;
        const Status written = write(files.opener(main));
        return written ? files.commit() : written;
    }
#endif
    std::deque<std::pair<std::string, std::string>> files;
    Status written = write([&](const std::filesystem::path& path) -> Result<ByteSink> {
        std::string& file = files.emplace_back(to_utf8(path), "").second;
        return ByteSink([&file](std::string_view bytes) {
            file += bytes;
            return Status();
        });
    });
    if (!written) return written;
    for (const auto& [path, bytes] : files) {
        if (options.writer.call(options.writer.user, path.c_str(), bytes.data(), bytes.size()) != 0)
            return Error(ErrorCode::io, "cannot write the file: the writer refused it", {}, {path});
    }
    return {};
}

}  // namespace tileloom::c
