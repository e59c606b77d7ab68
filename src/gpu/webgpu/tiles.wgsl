// Draws a MeshCall by the rules of the CPU renderer.
//
// Upright quads are rounded to the pixels that they cover, and each pixel finds its texel from its
// own centre. So no result depends on how finely a GPU places vertices or interpolates.

struct Call {
    origin: vec2f,
    shift: vec2f,
    scale: f32,
    snap: f32,
    target_size: vec2f,
    tint: vec4f,  // From 0 to 255, as is the opacity.
    opacity: f32,
    mode: f32,  // A BlendMode that needs the backdrop, or 0; -1 for the ceiling after additions.
    first_frame: f32,
    snap_bias: f32,
    fill: vec4f,  // With no width, the instance is drawn as it lies.
}

@group(0) @binding(0) var<uniform> call: Call;
@group(0) @binding(1) var<storage, read> frames: array<vec4i>;
@group(0) @binding(2) var backdrop: texture_2d<f32>;
@group(1) @binding(0) var image: texture_2d<f32>;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) start: vec2f,
    @location(1) @interpolate(flat, either) to_texel: vec4f,
    @location(2) @interpolate(flat, either) source: vec4i,
}

fn on_target(point: vec2f) -> vec2f {
    return (point + call.origin) * call.scale + call.shift;
}

@vertex
fn place_corner(@builtin(vertex_index) vertex: u32, @location(0) corner: vec2f,
                @location(1) sides: vec4f, @location(2) own_source: vec4i,
                @location(3) animation: u32) -> Varyings {
    var source = own_source;
    if animation != 0u {
        source = frames[u32(call.first_frame) + animation - 1u];
    }
    let unit = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    var across = sides.xy * call.scale;
    var down = sides.zw * call.scale;
    var start = on_target(corner);
    var pixel = on_target(corner + unit.x * sides.xy + unit.y * sides.zw);
    if call.fill.z > 0.0 {
        pixel = call.fill.xy + unit * call.fill.zw;
    } else if sides.x * sides.y == 0.0 && sides.z * sides.w == 0.0 {
        pixel = clamp(floor(pixel + call.snap_bias), vec2f(0.0), call.target_size);
        if call.snap != 0.0 {
            start = floor(start + call.snap_bias);
            across = floor(on_target(corner + sides.xy) + call.snap_bias) - start;
            down = floor(on_target(corner + sides.zw) + call.snap_bias) - start;
        }
    }
    let to_texel = vec4f(down.y, -down.x, -across.y, across.x) * vec4f(source.zzww) /
                   (across.x * down.y - across.y * down.x);
    let position = (pixel / call.target_size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Varyings(vec4f(position, 0.0, 1.0), start, to_texel, source);
}

// Rounded to 8 bits at each step, as in Tiled.
fn times(a: vec4f, b: vec4f) -> vec4f {
    return floor(a * b / 255.0 + 0.5);
}

fn hard_light(surface: vec3f, light: vec3f) -> vec3f {
    return select(2.0 * surface * light, 1.0 - 2.0 * (1.0 - surface) * (1.0 - light),
                  light > vec3f(0.5));
}

fn soft_light(below: vec3f, above: vec3f) -> vec3f {
    let lifted = select(((16.0 * below - 12.0) * below + 4.0) * below, sqrt(below),
                        below > vec3f(0.25));
    return select(below - (1.0 - 2.0 * above) * below * (1.0 - below),
                  below + (2.0 * above - 1.0) * (lifted - below), above > vec3f(0.5));
}

fn dodge(below: vec3f, above: vec3f) -> vec3f {
    return step(vec3f(0.001), below) * min(below / max(1.0 - above, vec3f(1e-6)), vec3f(1.0));
}

fn blended(mode: i32, below: vec3f, above: vec3f) -> vec3f {
    switch mode {
        case 2: { return below * above; }
        case 3: { return below + above - below * above; }
        case 4: { return hard_light(above, below); }
        case 5: { return min(below, above); }
        case 6: { return max(below, above); }
        case 7: { return dodge(below, above); }
        case 8: { return 1.0 - dodge(1.0 - below, 1.0 - above); }
        case 9: { return hard_light(below, above); }
        case 10: { return soft_light(below, above); }
        case 11: { return abs(below - above); }
        default: { return below + above - 2.0 * below * above; }
    }
}

fn color_at(in: Varyings, plain: bool) -> vec4f {
    if !plain && call.mode < 0.0 {
        return vec4f(1.0);
    }
    let from_start = floor(in.position.xy) + 0.5 - in.start;
    // A centre on the line between two texels takes the earlier one.
    var place = floor(vec2f(dot(in.to_texel.xy, from_start), dot(in.to_texel.zw, from_start)) -
                      1.0 / 2048.0);
    let size = vec2f(in.source.zw);
    if !plain && call.fill.z > 0.0 {
        place -= size * floor((place + 0.5) / size);
    }
    let texel = in.source.xy + vec2i(clamp(place, vec2f(0.0), size - 1.0));
    if any(vec2u(texel) >= textureDimensions(image)) {
        discard;
    }

    let straight = floor(textureLoad(image, texel, 0) * 255.0 + 0.5);
    var color = times(vec4f(straight.rgb, 255.0), straight.aaaa);
    if !plain && any(call.tint != vec4f(255.0)) {
        let on_white = vec4f(times(color + (255.0 - straight.a), call.tint).rgb, 255.0);
        color = times(times(on_white, straight.aaaa), call.tint.aaaa);
    }
    color *= call.opacity / 65025.0;

    if !plain && call.mode != 0.0 && color.a > 0.0 {
        let below = textureLoad(backdrop, vec2i(in.position.xy), 0);
        // What is added: the sum stops at white before the opacity applies.
        if call.mode == 1.0 {
            return min(color, max(1.0 - below, vec4f(0.0)) * call.opacity / 255.0);
        }
        let own = color.rgb / color.a;
        let ground = floor(min(below.rgb / max(below.a, 1e-6), vec3f(1.0)) * 255.0 + 0.5) / 255.0;
        color = vec4f(mix(own, blended(i32(call.mode), ground, own), below.a) * color.a, color.a);
    }
    return color;
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    return color_at(in, false);
}

// For a call with no tint, fill or backdrop.
@fragment
fn shade_plain(in: Varyings) -> @location(0) vec4f {
    return color_at(in, true);
}
