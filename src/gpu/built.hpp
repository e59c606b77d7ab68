#pragma once

namespace tileloom::gpu {

inline constexpr bool has_gl = TILELOOM_HAS_GL != 0;
inline constexpr bool has_webgpu = TILELOOM_HAS_WEBGPU != 0;

}  // namespace tileloom::gpu
