#pragma once

#include <memory>

#include <spng.h>

namespace tileloom::formats {

using SpngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

inline SpngContext make_spng_context(int flags) {
    return {spng_ctx_new(flags), spng_ctx_free};
}

}  // namespace tileloom::formats
