#pragma once

#include <deque>
#include <functional>

#include <tileloom/tools/output_batch.hpp>

#include "options.hpp"

namespace tileloom::c {

/// One call of the interface, with its options' callbacks in the forms that the library takes.
class Call {
public:
    /// Null stands for the defaults.
    explicit Call(const tileloom_options* given);

    const tileloom_options& options;
    Job job;
    FileReader read = read_file;
    FolderLister list = list_entries;  ///< Unset for a reader without a lister.

    /// Unset for the disk. Otherwise it holds the files back for `finish`.
    FileOpener opener();
    /// Saves `path` and its companions, unless `write` fails.
    Status save(const char* path, const std::function<Status(OutputBatch&)>& write);
    /// After the work has succeeded, hands its files to the writer.
    Status finish() const;

    void warn(std::vector<Diagnostic> warnings) const;

private:
    std::deque<std::pair<std::string, std::string>> files_;
};

/// Gives `work` its `Call`, unless a setter has failed.
template <typename Work>
auto with_call(const tileloom_options* options, Work work) {
    Call call(options);
    using Outcome = decltype(work(call));
    if (call.options.fault) return Outcome(Error(ErrorCode::invalid_input, call.options.fault));
    Outcome outcome = work(call);
    if (const Status finished = outcome ? call.finish() : Status(); !finished)
        return Outcome(finished.error());
    return outcome;
}

template <typename Work>
tileloom_error* guarded(std::initializer_list<const void*> needed, const tileloom_options* options,
                        Work work) noexcept {
    return guarded(needed, [&] { return with_call(options, work); });
}

template <typename Handle, typename Work>
tileloom_error* create(Handle** handle, std::initializer_list<const void*> needed,
                       const tileloom_options* options, Work work) noexcept {
    return create(handle, needed, [&] { return with_call(options, work); });
}

/// Fails on an empty list, and on a null in it.
Result<std::vector<std::filesystem::path>> checked_paths(const char* const* paths,
                                                         std::size_t count);

}  // namespace tileloom::c
