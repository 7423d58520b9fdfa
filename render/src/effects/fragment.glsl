#version 300 es
precision highp float;
precision highp int;
struct Effect {
vec4 view;
vec4 place;
vec4 state;
vec4 theme;
};
struct Corner {
vec4 position;
vec2 share;
};
layout(std140) uniform Effect_block_0Fragment { Effect _group_0_binding_0_fs; };
smooth in vec2 _vs2fs_location0;
layout(location = 0) out vec4 _fs2p_location0;
float chance(vec2 cell) {
uint bits = 0u;
uvec2 whole = uvec2((ivec2(cell) + ivec2(65536)));
bits = ((whole.x * 1597334677u) ^ (whole.y * 3812015801u));
uint _e14 = bits;
uint _e15 = bits;
bits = ((_e14 ^ (_e15 >> 15u)) * 2246822519u);
uint _e21 = bits;
uint _e22 = bits;
return (float(((_e21 ^ (_e22 >> 13u)) & 65535u)) / 65535.0);
}
float noise(vec2 at) {
vec2 cell_1 = floor(at);
vec2 blend = smoothstep(vec2(0.0), vec2(1.0), (at - cell_1));
float _e8 = chance(cell_1);
float _e13 = chance((cell_1 + vec2(1.0, 0.0)));
float low = mix(_e8, _e13, blend.x);
float _e20 = chance((cell_1 + vec2(0.0, 1.0)));
float _e24 = chance((cell_1 + vec2(1.0)));
return mix(low, mix(_e20, _e24, blend.x), blend.y);
}
vec4 lay(vec4 under, vec3 color, float opacity, float inside) {
return mix(under, vec4(color, 1.0), (opacity * clamp((inside + 0.5), 0.0, 1.0)));
}
vec4 fire(vec2 at_1, float radius, float height, float time) {
vec4 color_1 = vec4(0.0);
float up = (at_1.y / height);
float _e13 = noise(vec2(7.0, ((up * 2.2) - (time * 2.6))));
float sway = (_e13 - 0.5);
float across = ((at_1.x / radius) + ((sway * 0.7) * up));
float _e32 = noise(vec2(((across * 2.6) + 20.0), ((up * 2.8) - (time * 4.4))));
float licks = (_e32 - 0.5);
float rise = ((up < 0.25) ? ((0.25 - up) / 0.27) : ((up - 0.25) / 0.75));
float heat = ((0.9 - length(vec2((across * (1.0 + (1.1 * max((up - 0.25), 0.0)))), (rise * 0.9)))) + ((licks * 0.62) * clamp(up, 0.0, 1.0)));
float core = (heat - (max((up - 0.2), 0.0) * 0.35));
float pixels = min(radius, (height * 0.6));
float _e87 = _group_0_binding_0_fs.theme.x;
vec4 _e93 = lay(vec4(0.0), vec3(0.66, 0.21, 0.06), (0.8 - (0.5 * _e87)), (heat * pixels));
color_1 = _e93;
vec4 _e95 = color_1;
vec4 _e104 = lay(_e95, vec3(0.96, 0.39, 0.16), 1.0, ((heat * pixels) - 1.0));
color_1 = _e104;
vec4 _e105 = color_1;
vec4 _e114 = lay(_e105, vec3(1.0, 0.66, 0.23), 1.0, ((core - 0.24) * pixels));
color_1 = _e114;
vec4 _e115 = color_1;
vec4 _e124 = lay(_e115, vec3(1.0, 0.91, 0.64), 1.0, ((core - 0.5) * pixels));
return _e124;
}
vec4 water(vec2 at_2, float radius_1, float height_1, float time_1) {
vec4 color_2 = vec4(0.0);
vec2 flat_ = (vec2(at_2.x, ((at_2.y - height_1) * 1.732)) / vec2(radius_1));
float _e20 = noise(((flat_ * 2.5) + vec2(9.0, (time_1 * 0.6))));
float reach = (length(flat_) + ((_e20 - 0.5) * 0.1));
float ring = (((abs((fract(((reach * 2.6) - (time_1 * 0.45))) - 0.5)) / 2.6) * radius_1) * 0.75);
vec4 _e57 = lay(vec4(0.0), vec3(1.0), ((0.85 * smoothstep(0.0, 0.15, reach)) * (1.0 - smoothstep(0.6, 0.95, reach))), (0.9 - ring));
color_2 = _e57;
float column = floor((at_2.x / 17.0));
float _e66 = chance(vec2(column, 3.0));
float _e77 = chance(vec2(column, 5.0));
float climbed = (((at_2.y - (time_1 * (16.0 + (18.0 * _e66)))) / 46.0) + _e77);
float _e81 = chance(vec2(column, floor(climbed)));
float bubble = ((length(vec2((((fract((at_2.x / 17.0)) - 0.25) - _e81) * 17.0), ((fract(climbed) - 0.5) * 46.0))) - 1.2) - (4.0 * _e81));
float below = ((smoothstep(1.0, 1.2, length(flat_)) * step(at_2.y, height_1)) * step(_e81, 0.36));
vec4 _e113 = color_2;
vec4 _e121 = lay(_e113, vec3(1.0), (0.7 * below), (0.55 - abs(bubble)));
return _e121;
}
vec4 pour(vec2 point, float radius_2, float level, float time_2) {
float fallen = sqrt((max(point.y, 0.0) + 12.0));
float _e20 = noise(vec2(((point.x / radius_2) * 1.9), ((fallen * 0.8) - (time_2 * 9.0))));
vec4 _e33 = lay(vec4(0.0), vec3(1.0), 0.75, (((_e20 - 0.8) + (0.22 * level)) * 9.0));
return _e33;
}
vec4 light(float strength, float level_1, float time_3) {
float lit = ((strength * (0.35 + (0.65 * level_1))) * (0.96 + (0.04 * sin((time_3 * 3.0)))));
float _e27 = _group_0_binding_0_fs.theme.x;
vec3 color_4 = mix(vec3(1.0, 0.76, 0.22), vec3(1.0, 0.93, 0.66), (lit * (0.4 + (0.6 * _e27))));
return ((vec4(color_4, 1.0) * min(lit, 0.8)) * min((level_1 * 5.0), 1.0));
}
vec4 steam(vec2 at_3, float radius_3, float height_2, float level_2, float time_4) {
float up_1 = (at_3.y / (height_2 * (0.45 + (0.55 * level_2))));
float _e21 = noise(vec2(3.0, ((up_1 * 2.0) - (time_4 * 0.7))));
float across_1 = ((at_3.x / radius_3) + (((_e21 - 0.5) * 0.5) * up_1));
vec2 drift = vec2(((across_1 * 2.4) + 30.0), (((at_3.y / radius_3) * 2.0) - (time_4 * 1.9)));
float _e53 = noise(drift);
float _e56 = noise((drift * 2.1));
float body = (((1.0 - (abs(across_1) / (0.22 + (0.66 * max(up_1, 0.0))))) - ((up_1 * up_1) * up_1)) + ((((_e53 + (0.4 * _e56)) - 0.75) * 1.2) * min((up_1 * 2.5), 1.0)));
float fade = ((smoothstep(0.0, 0.04, up_1) * (1.0 - smoothstep(0.45, 1.0, up_1))) * min((level_2 * 4.0), 1.0));
vec4 _e95 = lay(vec4(0.0), vec3(0.6, 0.66, 0.74), (0.45 * fade), ((body * radius_3) * 0.3));
float _e107 = _group_0_binding_0_fs.theme.x;
vec4 _e116 = lay(_e95, mix(vec3(0.95, 0.96, 0.98), vec3(0.76, 0.8, 0.86), _e107), (0.7 * fade), (((body - 0.3) * radius_3) * 0.3));
return _e116;
}
vec4 sparks(vec2 at_4, float radius_4, float height_3, float level_3, float time_5) {
vec4 color_3 = vec4(0.0);
float spark = 0.0;
bool loop_init = true;
while(true) {
if (!loop_init) {
float _e100 = spark;
spark = (_e100 + 1.0);
}
loop_init = false;
float _e10 = spark;
if ((_e10 < (18.0 * level_3))) {
} else {
break;
}
{
float _e14 = spark;
float _e17 = chance(vec2(_e14, 1.0));
float _e21 = spark;
float _e24 = chance(vec2(_e21, 2.0));
float clock = ((time_5 * (1.5 + _e17)) + _e24);
float age = fract(clock);
float _e27 = spark;
float _e30 = chance(vec2(_e27, floor(clock)));
float _e36 = spark;
float _e41 = chance(vec2((_e36 + 40.0), floor(clock)));
vec2 way = vec2((((_e30 * 2.0) - 1.0) * radius_4), ((0.75 + (0.6 * _e41)) * height_3));
vec2 head = ((way * age) - vec2(0.0, (((0.4 * height_3) * age) * age)));
vec2 tail = ((way - vec2(0.0, ((0.8 * height_3) * age))) * -(min(age, 0.2)));
float along = clamp((dot((at_4 - head), tail) / max(dot(tail, tail), 0.01)), 0.0, 1.0);
vec4 _e75 = color_3;
vec4 _e99 = lay(_e75, mix(vec3(1.0, 0.78, 0.25), vec3(0.95, 0.4, 0.12), age), min((3.0 - (3.0 * age)), 1.0), ((1.5 - (1.2 * along)) - distance((at_4 - head), (tail * along))));
color_3 = _e99;
}
}
vec4 _e103 = color_3;
return _e103;
}
vec4 shade(vec2 point_1) {
vec4 _e3 = _group_0_binding_0_fs.place;
float height_4 = max(length(_e3.zw), 0.01);
vec4 _e10 = _group_0_binding_0_fs.place;
vec2 up_2 = (_e10.zw / vec2(height_4));
vec2 at_5 = vec2(dot(point_1, vec2(-(up_2.y), up_2.x)), dot(point_1, up_2));
float level_4 = _group_0_binding_0_fs.state.y;
float radius_5 = _group_0_binding_0_fs.state.z;
float time_6 = _group_0_binding_0_fs.state.w;
float _e36 = _group_0_binding_0_fs.state.x;
switch(uint(_e36)) {
case 0u: {
vec4 _e39 = fire(at_5, radius_5, (height_4 * level_4), time_6);
return _e39;
}
case 1u: {
vec4 _e41 = water(at_5, radius_5, (height_4 * level_4), time_6);
return _e41;
}
case 2u: {
vec4 _e42 = pour(point_1, radius_5, level_4, time_6);
return _e42;
}
case 3u: {
vec4 _e53 = light((1.1 * pow(max((1.0 - (length(point_1) / radius_5)), 0.0), 1.3)), level_4, time_6);
return _e53;
}
case 4u: {
float along_1 = (at_5.y / height_4);
float edge = (1.0 - smoothstep(0.7, 1.0, (abs(at_5.x) / (radius_5 * (0.14 + (0.9 * clamp(along_1, 0.0, 1.0)))))));
vec4 _e80 = light((edge * clamp((0.8 - (0.55 * along_1)), 0.0, 0.8)), level_4, time_6);
return _e80;
}
case 5u: {
vec4 _e81 = steam(at_5, radius_5, height_4, level_4, time_6);
return _e81;
}
default: {
vec4 _e82 = sparks(at_5, radius_5, height_4, level_4, time_6);
return _e82;
}
}
}
void main() {
Corner corner = Corner(gl_FragCoord, _vs2fs_location0);
vec4 _e3 = _group_0_binding_0_fs.view;
vec4 _e8 = _group_0_binding_0_fs.view;
vec4 _e14 = _group_0_binding_0_fs.place;
vec4 _e17 = shade(((_e3.xy + (corner.share * _e8.zw)) - _e14.xy));
float _e25 = _group_0_binding_0_fs.theme.y;
_fs2p_location0 = vec4((_e17.xyz / vec3(mix(1.0, max(_e17.w, 0.002), _e25))), _e17.w);
return;
}