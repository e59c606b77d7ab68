#include <tileloom/files/disk/temporary_files.hpp>

#include <cerrno>
#include <fstream>
#include <map>
#include <random>
#include <set>

#include <fmt/core.h>

#include <tileloom/formats/files.hpp>

namespace tileloom::formats {
namespace {

namespace fs = std::filesystem;
using LockState = platform::FileLock::State;

constexpr std::string_view temporary_mark = ".tileloom-";
constexpr std::size_t id_digits = 8;

struct Writers {
    std::mutex mutex;
    std::set<const TemporaryFiles*> at_work;
    std::set<fs::path> crowded_folders;
};

/// Never destroyed, since an interrupt may come while the program ends.
Writers& writers() {
    static auto* const all = new Writers;
    return *all;
}

fs::path lock_path(const fs::path& folder, const std::string& prefix) {
    return folder / (prefix + ".tmp");
}

/// ".tileloom-ID" for a temporary file, its lock, or the journal of either. Otherwise empty.
std::string prefix_of(const std::string& name) {
    const std::size_t end = temporary_mark.size() + id_digits;
    if (!name.starts_with(temporary_mark) ||
        name.find_first_not_of("0123456789abcdef", temporary_mark.size()) != end)
        return {};
    const bool is_temporary = name.ends_with(".tmp") || name.ends_with(".tmp-journal");
    return is_temporary ? name.substr(0, end) : "";
}

struct FolderListing {
    std::map<std::string, std::vector<fs::path>> temporaries;  ///< By prefix, without the locks.
    std::size_t entries = 0;
};

FolderListing list_temporaries(const fs::path& folder) {
    FolderListing listing;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error), ++listing.entries) {
        const std::string prefix = prefix_of(to_utf8(entry->path().filename()));
        if (prefix.empty()) continue;
        std::vector<fs::path>& files = listing.temporaries[prefix];
        if (entry->path() != lock_path(folder, prefix)) files.push_back(entry->path());
    }
    return listing;
}

/// The lock goes last, so that no file is ever without one.
void remove_with_lock(const std::vector<fs::path>& files, const fs::path& lock) {
    std::error_code ignored;
    for (const fs::path& file : files) fs::remove(file, ignored);
    fs::remove(lock, ignored);
}

void remove_litter(const fs::path& folder) {
    // A program that saves many files there would otherwise take quadratic time.
    constexpr std::size_t most_entries_listed_again = 1000;
    if (const auto held = TemporaryFiles::hold(); writers().crowded_folders.contains(folder))
        return;
    const FolderListing listing = list_temporaries(folder);
    for (const auto& [prefix, files] : listing.temporaries) {
        const fs::path path = lock_path(folder, prefix);
        if (const platform::FileLock lock(path); lock.state() == LockState::held)
            remove_with_lock(files, path);
    }
    if (const auto held = TemporaryFiles::hold(); listing.entries > most_entries_listed_again)
        writers().crowded_folders.insert(folder);
}

}  // namespace

TemporaryFiles::TemporaryFiles(fs::path folder)
    : folder_(folder.empty() ? "." : std::move(folder)) {
    remove_litter(folder_);
}

TemporaryFiles::~TemporaryFiles() {
    if (!lock_) return;
    const auto held = hold();
    remove_with_lock(files_, lock_path(folder_, prefix_));
    writers().at_work.erase(this);
}

/// Another writer may take a new lock file for litter before it is locked.
std::error_code TemporaryFiles::take_lock() {
    constexpr int attempts = 16;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        prefix_ = fmt::format("{}{:0{}x}", temporary_mark, std::random_device()(), id_digits);
        platform::FileLock lock(lock_path(folder_, prefix_));
        if (lock.state() == LockState::failed) return lock.error();
        if (lock.state() == LockState::busy) continue;
        lock_ = std::move(lock);
        writers().at_work.insert(this);
        return {};
    }
    return std::make_error_code(std::errc::no_lock_available);
}

Result<fs::path, std::error_code> TemporaryFiles::create() {
    const auto held = hold();
    if (const std::error_code error = lock_ ? std::error_code() : take_lock()) return error;
    const fs::path& file =
        files_.emplace_back(folder_ / fmt::format("{}-{}.tmp", prefix_, files_.size() + 1));
    if (!std::ofstream(file)) return std::error_code(errno, std::generic_category());
    return file;
}

std::unique_lock<std::mutex> TemporaryFiles::hold() {
    return std::unique_lock(writers().mutex);
}

void TemporaryFiles::abandon_all() {
    writers().mutex.lock();
    for (const TemporaryFiles* writer : writers().at_work) {
        // The listing also finds the journal that SQLite keeps beside a draft.
        remove_with_lock(list_temporaries(writer->folder_).temporaries[writer->prefix_],
                         lock_path(writer->folder_, writer->prefix_));
    }
}

}  // namespace tileloom::formats
