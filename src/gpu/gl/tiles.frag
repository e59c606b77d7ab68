// Keep in step with tiles.wgsl, which explains the method.
precision highp float;
precision highp int;

uniform vec4 call[5];
uniform highp sampler2D image;
uniform highp sampler2D backdrop;

in vec2 pixel;
flat in vec2 start;
flat in vec4 to_texel;
flat in ivec4 source;

out vec4 color;

vec4 times(vec4 a, vec4 b) {
    return floor(a * b / 255.0 + 0.5);
}

vec3 hard_light(vec3 surface, vec3 light) {
    return mix(2.0 * surface * light, 1.0 - 2.0 * (1.0 - surface) * (1.0 - light),
               greaterThan(light, vec3(0.5)));
}

vec3 soft_light(vec3 below, vec3 above) {
    vec3 lifted = mix(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below),
                      greaterThan(below, vec3(0.25)));
    return mix(below - (1.0 - 2.0 * above) * below * (1.0 - below),
               below + (2.0 * above - 1.0) * (lifted - below), greaterThan(above, vec3(0.5)));
}

vec3 dodge(vec3 below, vec3 above) {
    return step(0.001, below) * min(below / max(1.0 - above, 1e-6), 1.0);
}

vec3 blended(int mode, vec3 below, vec3 above) {
    switch (mode) {
        case 2: return below * above;
        case 3: return below + above - below * above;
        case 4: return hard_light(above, below);
        case 5: return min(below, above);
        case 6: return max(below, above);
        case 7: return dodge(below, above);
        case 8: return 1.0 - dodge(1.0 - below, 1.0 - above);
        case 9: return hard_light(below, above);
        case 10: return soft_light(below, above);
        case 11: return abs(below - above);
    }
    return below + above - 2.0 * below * above;
}

void main() {
    color = vec4(1.0);
    if (!PLAIN && call[3].y < 0.0) return;
    vec2 from_start = floor(pixel) + 0.5 - start;
    vec2 place = floor(vec2(dot(to_texel.xy, from_start), dot(to_texel.zw, from_start)) - 1.0 / 2048.0);
    vec2 size = vec2(source.zw);
    if (!PLAIN && call[4].z > 0.0) place -= size * floor((place + 0.5) / size);
    ivec2 texel = source.xy + ivec2(clamp(place, vec2(0.0), size - 1.0));
    if (any(greaterThanEqual(uvec2(texel), uvec2(textureSize(image, 0))))) discard;

    vec4 straight = floor(texelFetch(image, texel, 0) * 255.0 + 0.5);
    color = times(vec4(straight.rgb, 255.0), straight.aaaa);
    if (!PLAIN && call[2] != vec4(255.0)) {
        vec4 on_white = vec4(times(color + (255.0 - straight.a), call[2]).rgb, 255.0);
        color = times(times(on_white, straight.aaaa), call[2].aaaa);
    }
    color *= call[3].x / 65025.0;

    if (!PLAIN && call[3].y != 0.0 && color.a > 0.0) {
        vec4 below = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
        if (call[3].y == 1.0) {
            color = min(color, max(1.0 - below, 0.0) * call[3].x / 255.0);
            return;
        }
        vec3 own = color.rgb / color.a;
        vec3 ground = floor(min(below.rgb / max(below.a, 1e-6), 1.0) * 255.0 + 0.5) / 255.0;
        color.rgb = mix(own, blended(int(call[3].y), ground, own), below.a) * color.a;
    }
}
