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
smooth out vec2 _vs2fs_location0;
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
void main() {
uint index = uint(gl_VertexID);
vec2 share = (vec2(float((index & 1u)), float((index >> 1u))) * 2.0);
Corner _tmp_return = Corner(vec4(((share.x * 2.0) - 1.0), (1.0 - (share.y * 2.0)), 0.0, 1.0), share);
gl_Position = _tmp_return.position;
_vs2fs_location0 = _tmp_return.share;
return;
}