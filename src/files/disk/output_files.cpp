#include <tileloom/formats/files.hpp>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <system_error>

#include <tileloom/files/disk/temporary_files.hpp>

#include "platform/disk.hpp"

namespace tileloom {

namespace fs = std::filesystem;

namespace {

using TemporariesByFolder = std::map<fs::path, formats::TemporaryFiles>;

bool hold_same_bytes(const fs::path& one, const fs::path& other) {
    std::error_code ignored;
    if (!fs::is_regular_file(other, ignored)) return false;
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return first && second && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

class OutputFile {
public:
    OutputFile(fs::path target, bool is_companion)
        : name_(to_utf8(target)), target_(std::move(target)), is_companion_(is_companion) {}

    bool is_companion() const { return is_companion_; }

    /// With `may_make_folder`, a missing folder is made at the commit, so no failure leaves it.
    Status open(TemporariesByFolder& temporaries, bool may_make_folder) {
        constexpr int most_links = 40;
        std::error_code ignored;
        for (int links = 0;
             !is_companion_ && links < most_links && fs::is_symlink(target_, ignored); ++links) {
            target_ = target_.parent_path() / fs::read_symlink(target_, ignored);
        }
        found_ = fs::symlink_status(target_, ignored);
        found_time_ = fs::last_write_time(target_, ignored);
        if (fs::is_directory(found_)) return failure("it is a folder");
        fs::path folder = target_.parent_path();
        makes_folder_ = may_make_folder && !fs::exists(fs::symlink_status(folder, ignored));
        if (makes_folder_) folder = folder.parent_path();
        if (!folder.empty() && !fs::is_directory(folder, ignored)) {
            return failure("there is no folder " + to_utf8(folder), "create the folder first");
        }
        // A pipe or a device must be written to, not replaced.
        if (!is_companion_ && fs::is_other(found_)) {
            stream_.open(target_, std::ios::binary);
            return state();
        }
        const auto created = temporaries.try_emplace(folder, folder).first->second.create();
        if (!created) return failure(created.error().message());
        temporary_ = *created;
        copy_permissions(fs::perms::owner_read | fs::perms::owner_write);
        return {};
    }

    Status write(std::string_view bytes) {
        // A program cannot end while it syncs, so Ctrl-C would wait for all of a large file.
        constexpr std::size_t bytes_between_syncs = std::size_t{32} << 20;
        // Reading too, so that a draft which has been abandoned is not made anew.
        if (!stream_.is_open() && stream_)
            stream_.open(temporary_, std::ios::binary | std::ios::in | std::ios::ate);
        stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        unsynced_ += bytes.size();
        return unsynced_ < bytes_between_syncs || temporary_.empty() ? state() : sync();
    }

    /// Frees its descriptor until the next write.
    void rest() {
        if (stream_.is_open() && !temporary_.empty()) stream_.close();
    }

    Status sync() {
        if (stream_.is_open()) stream_.close();
        unsynced_ = 0;
        if (!stream_ || temporary_.empty()) return state();
        const std::error_code error = platform::sync_contents(temporary_);
        return error ? failure(error.message()) : Status();
    }

    /// A companion's name was chosen for what lay there when it was opened. One that is there
    /// already is left untouched.
    Status check_target() {
        if (!is_companion_) return {};
        std::error_code ignored;
        if (hold_same_bytes(temporary_, target_)) {
            temporary_.clear();
        } else if (fs::exists(target_, ignored) &&
                   fs::last_write_time(target_, ignored) != found_time_) {
            return written_meanwhile();
        }
        return {};
    }

    Status replace_target() {
        if (temporary_.empty()) return {};
        copy_permissions(fs::perms::none);
        std::error_code error;
        if (makes_folder_) fs::create_directory(target_.parent_path(), error);
        if (is_companion_ && !fs::exists(found_)) {
            // Another run may have taken the name since `check_target`.
            error = platform::rename_to_free_name(temporary_, target_);
            if (error == std::errc::file_exists)
                return hold_same_bytes(temporary_, target_) ? Status() : written_meanwhile();
        } else {
            fs::rename(temporary_, target_, error);
        }
        return error ? failure(error.message()) : Status();
    }

    void sync_name() const {
        if (!temporary_.empty()) platform::sync_name(target_);
    }

private:
    void copy_permissions(fs::perms added) const {
        std::error_code ignored;
        if (fs::is_regular_file(found_))
            fs::permissions(temporary_, found_.permissions() | added, ignored);
    }

    Error failure(const std::string& cause, std::string hint = {}) const {
        return {ErrorCode::io, "cannot write the file: " + cause, std::move(hint), {name_}};
    }

    Error written_meanwhile() const {
        return failure("another program has written it meanwhile", "run the command again");
    }

    Status state() const {
        if (!stream_) return failure(std::generic_category().message(errno));
        return {};
    }

    std::string name_;
    fs::path target_;
    fs::file_status found_;
    fs::file_time_type found_time_;
    fs::path temporary_;  ///< Empty if nothing is to be renamed.
    std::ofstream stream_;
    std::size_t unsynced_ = 0;
    bool is_companion_;
    bool makes_folder_ = false;
};

}  // namespace

class OutputFiles::State {
public:
    Result<ByteSink> open(const fs::path& target, bool is_companion) {
        // A world may have more levels than a program may have open files.
        constexpr std::size_t most_open = 32;
        if (files_.size() >= most_open) files_[files_.size() - most_open].rest();
        if (!is_companion) own_folders_.insert(fs::path(target).replace_extension());
        const bool may_make_folder = is_companion && own_folders_.contains(target.parent_path());
        OutputFile file(target, is_companion);
        if (const Status opened = file.open(temporaries_, may_make_folder); !opened)
            return opened.error();
        return ByteSink([&kept = files_.emplace_back(std::move(file))](std::string_view bytes) {
            return kept.write(bytes);
        });
    }

    Status commit() {
        Status status = for_each(&OutputFile::sync);
        if (status) status = for_each(&OutputFile::check_target);
        if (status) status = replace_targets();
        if (!status) return status;
        for (const OutputFile& file : files_) file.sync_name();
        files_.clear();
        temporaries_.clear();
        return {};
    }

private:
    Status for_each(Status (OutputFile::*step)()) {
        for (OutputFile& file : files_) {
            if (Status done = (file.*step)(); !done) return done;
        }
        return {};
    }

    /// Companions go first, so that a kill leaves no map that lacks them.
    Status replace_targets() {
        const auto held = formats::TemporaryFiles::hold();
        for (const bool companions : {true, false}) {
            for (OutputFile& file : files_) {
                if (file.is_companion() != companions) continue;
                if (Status replaced = file.replace_target(); !replaced) return replaced;
            }
        }
        return {};
    }

    std::set<fs::path> own_folders_;   ///< The companions of "cave.ldtk" may lie in "cave".
    TemporariesByFolder temporaries_;  ///< They outlast the streams, as Windows needs.
    std::deque<OutputFile> files_;
};

OutputFiles::OutputFiles() : state_(std::make_unique<State>()) {}
OutputFiles::~OutputFiles() = default;

Result<ByteSink> OutputFiles::open(const fs::path& target) {
    return state_->open(target, false);
}

Result<ByteSink> OutputFiles::open_companion(const fs::path& target) {
    return state_->open(target, true);
}

FileOpener OutputFiles::opener(fs::path main) {
    return [this, main = std::move(main)](const fs::path& path) {
        return path == main ? open(path) : open_companion(path);
    };
}

Status OutputFiles::commit() {
    return state_->commit();
}

void OutputFiles::abandon_all() {
    formats::TemporaryFiles::abandon_all();
}

Status create_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) platform::sync_name(fs::canonical(folder, error));
    if (!error) return {};
    return Error(ErrorCode::io, "cannot make the folder: " + error.message(), {},
                 {to_utf8(folder)});
}

}  // namespace tileloom
