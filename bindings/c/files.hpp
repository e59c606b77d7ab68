#pragma once

#include <functional>

#include "options.hpp"

namespace tileloom::c {

FileReader reader_of(const tileloom_options& options);
/// Unset unless the caller gave one.
FolderLister lister_of(const tileloom_options& options);

/// Runs `write`, and only if that succeeds hands its files to the writer or the file system.
Status save_files(const tileloom_options& options, const std::filesystem::path& main,
                  const std::function<Status(const FileOpener&)>& write);

}  // namespace tileloom::c
