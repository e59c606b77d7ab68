#pragma once

namespace tileloom::testing {

/// How many seeds or rounds a slow test takes. Sanitizers make each tens of times as slow, and find
/// what they can in the first few; every other build takes them `all`.
constexpr unsigned rounds([[maybe_unused]] unsigned all, [[maybe_unused]] unsigned sanitized) {
#ifdef __has_feature
#if __has_feature(address_sanitizer)
    return sanitized;
#endif
#endif
    return all;
}

}  // namespace tileloom::testing
