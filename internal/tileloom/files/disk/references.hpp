#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tileloom/formats/files.hpp>

namespace tileloom::formats {

/// A `FileReader` for a load that needs none of the files that are referred to.
inline Result<std::string> read_no_file(const std::filesystem::path& path,
                                        std::size_t /*most_bytes*/) {
    return Error(ErrorCode::io, "the file is not read", {}, {to_utf8(path)});
}

/// `list` if it is set. Otherwise the file system's lister if `read` is the file system's reader,
/// and else none, so that a load from memory never looks at the disk.
FolderLister lister_for(const FileReader& read, const FolderLister& list);

/// Reads the files that other files refer to, and remembers the folders that it had to list.
class References {
public:
    References(const FileReader& read, const FolderLister& list, std::vector<Diagnostic>& warnings)
        : read_(read), list_(lister_for(read, list)), warnings_(&warnings) {}

    /// Files made on Windows and macOS often name others in the wrong letter case. Such a file is
    /// read with a warning at `from`, and `path` becomes its true spelling.
    Result<std::string> read(std::string& path, std::size_t most_bytes, const SourceLocation& from);

    /// Null if the folder cannot be listed.
    const std::vector<std::string>* names_in(const std::filesystem::path& folder);

private:
    struct Listing {
        std::vector<std::string> names;
        /// Indices of `names`, under a key that does not depend on letter case.
        std::multimap<std::string, std::size_t> by_letters;
    };

    const Listing* listing_of(const std::filesystem::path& folder);
    /// The paths that exist and differ from `path` in letter case at most.
    std::vector<std::filesystem::path> spellings_of(const std::filesystem::path& path,
                                                    bool is_folder);
    bool is_of_another_machine(const std::string& path, const SourceLocation& from);
    Error explain_missing(Error error, const std::string& path, const SourceLocation& from);

    FileReader read_;
    FolderLister list_;
    std::vector<Diagnostic>* warnings_;
    std::map<std::filesystem::path, std::optional<Listing>> listings_;
    std::set<std::string> warned_of_;
};

}  // namespace tileloom::formats
