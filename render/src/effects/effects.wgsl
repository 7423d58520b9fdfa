// Every effect, for the page and for images alike. Lengths are the card's pixels, with y down.
// Colours are premultiplied. Noise is on integers, so that every adapter gets the same.

struct Effect {
    // The corner and the size of what is drawn.
    view: vec4f,
    // The foot, and from there to the tip at level 1.
    place: vec4f,
    // The kind, the level, half the width and the time.
    state: vec4f,
    // 1 in x for the dark theme, and in y for colours that are not premultiplied.
    theme: vec4f,
}

@group(0) @binding(0) var<uniform> effect: Effect;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let share = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0), share);
}

fn chance(cell: vec2f) -> f32 {
    let whole = vec2u(vec2i(cell) + 65536);
    var bits = whole.x * 1597334677u ^ whole.y * 3812015801u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    return f32((bits ^ (bits >> 13u)) & 65535u) / 65535.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(chance(cell), chance(cell + vec2f(1.0, 0.0)), blend.x);
    return mix(low, mix(chance(cell + vec2f(0.0, 1.0)), chance(cell + 1.0), blend.x), blend.y);
}

// Lays a colour over what is there, where `inside` is above 0. Its edge is a pixel soft.
fn lay(under: vec4f, color: vec3f, opacity: f32, inside: f32) -> vec4f {
    return mix(under, vec4f(color, 1.0), opacity * clamp(inside + 0.5, 0.0, 1.0));
}

// Flat bands, as on the parts, whose tongues lick upwards.
fn fire(at: vec2f, radius: f32, height: f32, time: f32) -> vec4f {
    let up = at.y / height;
    let sway = noise(vec2f(7.0, up * 2.2 - time * 2.6)) - 0.5;
    let across = at.x / radius + sway * 0.7 * up;
    let licks = noise(vec2f(across * 2.6 + 20.0, up * 2.8 - time * 4.4)) - 0.5;
    let rise = select((up - 0.25) / 0.75, (0.25 - up) / 0.27, up < 0.25);
    let heat = 0.9 - length(vec2f(across * (1.0 + 1.1 * max(up - 0.25, 0.0)), rise * 0.9)) + licks * 0.62 * clamp(up, 0.0, 1.0);
    let core = heat - max(up - 0.2, 0.0) * 0.35;
    let pixels = min(radius, height * 0.6);
    var color = lay(vec4f(0.0), vec3f(0.66, 0.21, 0.06), 0.8 - 0.5 * effect.theme.x, heat * pixels);
    color = lay(color, vec3f(0.96, 0.39, 0.16), 1.0, heat * pixels - 1.0);
    color = lay(color, vec3f(1.0, 0.66, 0.23), 1.0, (core - 0.24) * pixels);
    return lay(color, vec3f(1.0, 0.91, 0.64), 1.0, (core - 0.5) * pixels);
}

// Rings that spread over the surface, and bubbles that rise to it, over the flat form.
fn water(at: vec2f, radius: f32, height: f32, time: f32) -> vec4f {
    let flat = vec2f(at.x, (at.y - height) * 1.732) / radius;
    let reach = length(flat) + (noise(flat * 2.5 + vec2f(9.0, time * 0.6)) - 0.5) * 0.1;
    let ring = abs(fract(reach * 2.6 - time * 0.45) - 0.5) / 2.6 * radius * 0.75;
    var color = lay(vec4f(0.0), vec3f(1.0), 0.85 * smoothstep(0.0, 0.15, reach) * (1.0 - smoothstep(0.6, 0.95, reach)), 0.9 - ring);
    let column = floor(at.x / 17.0);
    let climbed = (at.y - time * (16.0 + 18.0 * chance(vec2f(column, 3.0)))) / 46.0 + chance(vec2f(column, 5.0));
    let seed = chance(vec2f(column, floor(climbed)));
    let bubble = length(vec2f((fract(at.x / 17.0) - 0.25 - seed) * 17.0, (fract(climbed) - 0.5) * 46.0)) - 1.2 - 4.0 * seed;
    let below = smoothstep(1.0, 1.2, length(flat)) * step(at.y, height) * step(seed, 0.36);
    return lay(color, vec3f(1.0), 0.7 * below, 0.55 - abs(bubble));
}

fn pour(point: vec2f, radius: f32, level: f32, time: f32) -> vec4f {
    let fallen = sqrt(max(point.y, 0.0) + 12.0);
    let streak = noise(vec2f(point.x / radius * 1.9, fallen * 0.8 - time * 9.0));
    return lay(vec4f(0.0), vec3f(1.0), 0.75, (streak - 0.8 + 0.22 * level) * 9.0);
}

fn light(strength: f32, level: f32, time: f32) -> vec4f {
    let lit = strength * (0.35 + 0.65 * level) * (0.96 + 0.04 * sin(time * 3.0));
    let color = mix(vec3f(1.0, 0.76, 0.22), vec3f(1.0, 0.93, 0.66), lit * (0.4 + 0.6 * effect.theme.x));
    return vec4f(color, 1.0) * min(lit, 0.8) * min(level * 5.0, 1.0);
}

fn steam(at: vec2f, radius: f32, height: f32, level: f32, time: f32) -> vec4f {
    let up = at.y / (height * (0.45 + 0.55 * level));
    let across = at.x / radius + (noise(vec2f(3.0, up * 2.0 - time * 0.7)) - 0.5) * 0.5 * up;
    let drift = vec2f(across * 2.4 + 30.0, at.y / radius * 2.0 - time * 1.9);
    let body = 1.0 - abs(across) / (0.22 + 0.66 * max(up, 0.0)) - up * up * up + (noise(drift) + 0.4 * noise(drift * 2.1) - 0.75) * 1.2 * min(up * 2.5, 1.0);
    let fade = smoothstep(0.0, 0.04, up) * (1.0 - smoothstep(0.45, 1.0, up)) * min(level * 4.0, 1.0);
    let color = lay(vec4f(0.0), vec3f(0.6, 0.66, 0.74), 0.45 * fade, body * radius * 0.3);
    return lay(color, mix(vec3f(0.95, 0.96, 0.98), vec3f(0.76, 0.8, 0.86), effect.theme.x), 0.7 * fade, (body - 0.3) * radius * 0.3);
}

fn sparks(at: vec2f, radius: f32, height: f32, level: f32, time: f32) -> vec4f {
    var color = vec4f(0.0);
    for (var spark = 0.0; spark < 18.0 * level; spark += 1.0) {
        let clock = time * (1.5 + chance(vec2f(spark, 1.0))) + chance(vec2f(spark, 2.0));
        let age = fract(clock);
        let way = vec2f((chance(vec2f(spark, floor(clock))) * 2.0 - 1.0) * radius, (0.75 + 0.6 * chance(vec2f(spark + 40.0, floor(clock)))) * height);
        let head = way * age - vec2f(0.0, 0.4 * height * age * age);
        let tail = (way - vec2f(0.0, 0.8 * height * age)) * -min(age, 0.2);
        let along = clamp(dot(at - head, tail) / max(dot(tail, tail), 0.01), 0.0, 1.0);
        color = lay(color, mix(vec3f(1.0, 0.78, 0.25), vec3f(0.95, 0.4, 0.12), age), min(3.0 - 3.0 * age, 1.0), 1.5 - 1.2 * along - distance(at - head, tail * along));
    }
    return color;
}

fn shade(point: vec2f) -> vec4f {
    let height = max(length(effect.place.zw), 0.01);
    let up = effect.place.zw / height;
    // Across the effect, and up it.
    let at = vec2f(dot(point, vec2f(-up.y, up.x)), dot(point, up));
    let level = effect.state.y;
    let radius = effect.state.z;
    let time = effect.state.w;
    // In the order of `EffectKind`.
    switch u32(effect.state.x) {
        case 0u: { return fire(at, radius, height * level, time); }
        case 1u: { return water(at, radius, height * level, time); }
        case 2u: { return pour(point, radius, level, time); }
        case 3u: { return light(1.1 * pow(max(1.0 - length(point) / radius, 0.0), 1.3), level, time); }
        case 4u: {
            let along = at.y / height;
            let edge = 1.0 - smoothstep(0.7, 1.0, abs(at.x) / (radius * (0.14 + 0.9 * clamp(along, 0.0, 1.0))));
            return light(edge * clamp(0.8 - 0.55 * along, 0.0, 0.8), level, time);
        }
        case 5u: { return steam(at, radius, height, level, time); }
        default: { return sparks(at, radius, height, level, time); }
    }
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let color = shade(effect.view.xy + corner.share * effect.view.zw - effect.place.xy);
    return vec4f(color.rgb / mix(1.0, max(color.a, 0.002), effect.theme.y), color.a);
}
