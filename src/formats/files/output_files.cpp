#include <tileloom/formats/files.hpp>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "files/paths.hpp"

namespace tileloom {

namespace fs = std::filesystem;

class OutputFiles::File {
public:
    File(fs::path target, bool is_companion)
        : name_(to_utf8(target)), target_(std::move(target)), is_companion_(is_companion) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    ~File() {
        stream_.close();
        std::error_code ignored;
        if (!temporary_.empty()) fs::remove(temporary_, ignored);
    }

    Status open() {
        std::error_code ignored;
        for (int links = 0; !is_companion_ && links < 40 && fs::is_symlink(target_, ignored);
             ++links) {
            target_ = target_.parent_path() / fs::read_symlink(target_, ignored);
        }
        const fs::file_status status =
            is_companion_ ? fs::symlink_status(target_, ignored) : fs::status(target_, ignored);
        if (fs::is_directory(status)) return failure("it is a folder");
        const fs::path folder = target_.parent_path();
        if (!folder.empty() && !fs::is_directory(folder, ignored)) {
            return failure("there is no folder " + to_utf8(folder), "create the folder first");
        }
        // A pipe or a device must be written to, not replaced.
        if (is_companion_ || !fs::is_other(status)) temporary_ = formats::temporary_beside(target_);
        stream_.open(temporary_.empty() ? target_ : temporary_, std::ios::binary);
        if (stream_ && fs::is_regular_file(status))
            fs::permissions(temporary_, status.permissions(), ignored);
        return state();
    }

    Status write(std::string_view bytes) {
        stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        return state();
    }

    Status close() {
        stream_.close();
        return state();
    }

    Status replace_target() {
        std::error_code error;
        if (!temporary_.empty()) fs::rename(temporary_, target_, error);
        if (error) return failure(error.message());
        temporary_.clear();
        return {};
    }

private:
    Error failure(const std::string& cause, std::string hint = {}) const {
        return {ErrorCode::io, "cannot write the file: " + cause, std::move(hint), {name_}};
    }

    Status state() const {
        if (!stream_) return failure(std::generic_category().message(errno));
        return {};
    }

    std::string name_;
    fs::path target_;
    fs::path temporary_;
    std::ofstream stream_;
    bool is_companion_;
};

OutputFiles::OutputFiles() = default;
OutputFiles::~OutputFiles() = default;

Result<ByteSink> OutputFiles::open(const fs::path& target) {
    return start(std::make_unique<File>(target, false));
}

Result<ByteSink> OutputFiles::open_companion(const fs::path& target) {
    return start(std::make_unique<File>(target, true));
}

FileOpener OutputFiles::opener(fs::path main) {
    return [this, main = std::move(main)](const fs::path& path) {
        return path == main ? open(path) : open_companion(path);
    };
}

Result<ByteSink> OutputFiles::start(std::unique_ptr<File> file) {
    if (const Status opened = file->open(); !opened) return opened.error();
    File* const kept = files_.emplace_back(std::move(file)).get();
    return ByteSink([kept](std::string_view bytes) { return kept->write(bytes); });
}

Status OutputFiles::commit() {
    for (const auto& file : files_) {
        if (Status closed = file->close(); !closed) return closed;
    }
    for (const auto& file : files_) {
        if (Status replaced = file->replace_target(); !replaced) return replaced;
    }
    files_.clear();
    return {};
}

}  // namespace tileloom
