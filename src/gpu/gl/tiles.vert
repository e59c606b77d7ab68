// Keep in step with tiles.wgsl, which explains the method.
precision highp float;
precision highp int;

uniform vec4 call[5];
uniform highp isampler2D frames;

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 sides;
layout(location = 2) in ivec4 own_source;
layout(location = 3) in uint animation;

out vec2 pixel;
flat out vec2 start;
flat out vec4 to_texel;
flat out ivec4 source;

vec2 on_target(vec2 point) {
    return (point + call[0].xy) * call[1].x + call[0].zw;
}

void main() {
    source = own_source;
    if (animation != 0u) {
        int frame = int(call[3].z) + int(animation) - 1;
        source = texelFetch(frames, ivec2(frame % 1024, frame / 1024), 0);
    }
    vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 across = sides.xy * call[1].x;
    vec2 down = sides.zw * call[1].x;
    start = on_target(corner);
    pixel = on_target(corner + unit.x * sides.xy + unit.y * sides.zw);
    if (call[4].z > 0.0) {
        pixel = call[4].xy + unit * call[4].zw;
    } else if (sides.x * sides.y == 0.0 && sides.z * sides.w == 0.0) {
        pixel = clamp(floor(pixel + call[3].w), vec2(0.0), call[1].zw);
        if (call[1].y != 0.0) {
            start = floor(start + call[3].w);
            across = floor(on_target(corner + sides.xy) + call[3].w) - start;
            down = floor(on_target(corner + sides.zw) + call[3].w) - start;
        }
    }
    to_texel = vec4(down.y, -down.x, -across.y, across.x) * vec4(source.zzww) /
               (across.x * down.y - across.y * down.x);
    gl_Position = vec4((pixel / call[1].zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
