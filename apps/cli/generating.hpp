#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "invocation.hpp"

// What the commands on recipes and those on rule files share.
namespace tileloom::cli {

/// Draws a seed and says it, unless the user gave one.
void choose_seed(Invocation& invocation);

/// Makes a map for each seed, and returns the seconds that they took in rising order.
Result<std::vector<double>> time_runs(Invocation& invocation,
                                      const std::function<Status(std::uint64_t seed)>& make);
/// The JSON form ends with one count of the caller's.
void print_timings(const Arguments& arguments, const std::vector<double>& seconds,
                   std::string_view count_name, std::uint64_t count);

/// The result of `check`. `contents` says what the file holds, if that is known.
Exit print_findings(const Arguments& arguments, const std::vector<Diagnostic>& findings,
                    const std::string& contents);

}  // namespace tileloom::cli
