#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <tileloom/core/job.hpp>

namespace tileloom::cli {

/// Without a count, one thread for each core. Threads start when first needed.
std::unique_ptr<Executor> make_thread_pool(std::optional<std::uint32_t> threads);

}  // namespace tileloom::cli
